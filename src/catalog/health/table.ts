import { readClock } from "../../db/clock.ts";
import type { TableHealth } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { openTable } from "../changes/open.ts";
import type { CatalogContext } from "../core/context.ts";
import { attempt } from "../core/failures.ts";
import { resourceOf } from "../core/objects/guard.ts";
import { reload } from "../state/lookup.ts";
import type { TableRef } from "../state/ref.ts";
import { isPaimonTable } from "../state/table.ts";
import { checkOptions, claimNow, storeResult } from "./claims.ts";
import { examine } from "./examine.ts";
import { figuresOf } from "./figures.ts";
import { catchUp } from "./follow.ts";
import { toResult } from "./result.ts";

/** Checks the branch now, thoroughly, and stores the result, so that the lists agree with it. */
export async function getTableHealth(context: CatalogContext, ref: TableRef): Promise<TableHealth> {
  const { services } = context;
  const opened = await openTable(context, ref, "inspect");
  if (!isPaimonTable(opened)) {
    const resource = resourceOf(opened);
    throw invalid(`Table ${resource.name} is of type ${opened.object.subtype}, whose health is not checked.`, resource);
  }
  // A database that takes no writes still gets an answer.
  await catchUp(services);
  const claim = await attempt(services, "claim a check", () => claimNow(services.db, opened.branch.id));
  const last = claim ?? { now: await readClock(services.db), rhythm: null, retries: 0, thorough: true };
  // Read after the claim, which has taken all earlier changes as seen.
  const state = await reload(services, opened);
  const result = toResult(await examine(context, state, checkOptions(last)), last.retries, last.now);
  if (claim) await attempt(services, "store a table's health", () => storeResult(services.db, claim, result));

  const { database, object, branch } = await reload(services, opened);
  const { status, findings, checkedAt } = result;
  const figures = figuresOf(branch);
  return { database: database.name, table: object.name, branch: branch.name, status, findings, figures, checkedAt };
}
