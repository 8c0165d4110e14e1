import { MissingFiles } from "../../paimon/errors.ts";
import { reconcileBranches } from "../changes/reconcile.ts";
import type { CatalogContext } from "../core/context.ts";
import { attempt } from "../core/failures.ts";
import { MAIN } from "../core/names.ts";
import { latestHint } from "../doctor/checks.ts";
import { branchIds } from "../state/branches.ts";
import type { BranchFiles } from "../state/files.ts";
import { lookUpById } from "../state/lookup.ts";
import { hasBranch, isPaimonTable, type TableLookup } from "../state/table.ts";
import { storeStatistics } from "../statistics/compute.ts";
import { isDamage, type Reading, readBranch, readManifests } from "../statistics/read.ts";
import { filesContent } from "../tables/create.ts";

/**
 * Reads every branch's manifests, and throws unless those of `main` are whole. Expiry on one branch can delete files of
 * another, and Java still opens the table then.
 */
export async function readBranches(context: CatalogContext, main: BranchFiles): Promise<Map<string, Reading>> {
  const readings = new Map<string, Reading>();
  for (const name of [MAIN, ...(await main.branchNames())]) {
    const files = main.onBranch(name);
    const content = await filesContent(files);
    if (!content) continue;
    const reading = await readManifests(context, files, content.head, content.schema);
    if (name === MAIN && isDamage(reading.result)) throw reading.result;
    readings.set(name, reading);
  }
  return readings;
}

/**
 * Adds branches, statistics and `LATEST` hints, which Java leaves out of a new branch, to a table that is in the catalog.
 * So it also completes an import that was cut short.
 */
export async function completeImport(
  context: CatalogContext,
  main: TableLookup | undefined,
  readings?: Map<string, Reading>,
): Promise<void> {
  if (!main || !hasBranch(main) || !isPaimonTable(main)) return;
  await reconcileBranches(context, main);
  for (const name of (await branchIds(context, main)).keys()) {
    const state = await lookUpById(context.services, main.table.id, name);
    if (!state || !hasBranch(state) || state.branch.statistics !== "stale") continue;
    await attempt(context.services, "write a hint", async () => (await latestHint(context, state))?.repair?.());
    const reading = readings?.get(name) ?? (await readBranch(context, state));
    if (name === MAIN || !(reading.result instanceof MissingFiles)) await storeStatistics(context, state, reading);
  }
}
