import type { TablePreview } from "../../generated/types.ts";
import { CatalogError, invalid, unavailable } from "../../paimon/errors.ts";
import { Budget } from "../../paimon/parquet/budget.ts";
import { ALLOWANCE, DEFAULT_ROWS, MAX_MILLISECONDS } from "../../paimon/preview/limits.ts";
import { Sample } from "../../paimon/preview/sample.ts";
import { withCurrentHead } from "../changes/head-check.ts";
import { openTable } from "../changes/open.ts";
import { openCopy } from "../copies/open.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { withinTime } from "../core/failures.ts";
import { MAIN } from "../core/names.ts";
import { demandNoRules, resourceOf } from "../core/objects/guard.ts";
import { ageOf, exactSnapshot } from "../exact/current.ts";
import type { TableRef } from "../state/ref.ts";
import { branchResource, type TableState } from "../state/table.ts";
import { scan } from "./scan.ts";
import { inPreviewSlot } from "./slots.ts";

async function readRows(context: CatalogContext, state: TableState, limit: number): Promise<TablePreview> {
  const { services, time } = context;
  const budget = new Budget({ ...ALLOWANCE, time: services.now() + MAX_MILLISECONDS }, () => services.now());
  const { exact, behindSince, history, schemas } = await exactSnapshot(context, state, time);
  const sample = new Sample(limit);
  if (exact) await scan(services, sample, { snapshot: exact.files.snapshot, history, schemas, budget });
  const { rows, shortened, cutShortBy } = sample;
  return {
    columns: [...schemas.current.fields],
    rows,
    shortened,
    cutShortBy,
    snapshotId: exact && Number(exact.commit.snapshot.id),
    ageSeconds: ageOf(behindSince, time) ?? state.copy?.ageSeconds,
  };
}

/** The first rows of the snapshot that Iceberg readers get. None is returned unless the audit log has the entry. */
export async function previewTable(
  context: CatalogContext,
  ref: TableRef,
  limit = DEFAULT_ROWS,
): Promise<TablePreview> {
  const opened = (await openCopy(context, ref, "appliesNoRules")) ?? (await openTable(context, ref, "select"));
  if (!opened.copy) demandNoRules(context, opened, "a preview");
  const state = await withCurrentHead(context, opened);
  const resource = branchResource(state, state.branch.name);
  const work = inPreviewSlot(context.services, () => readRows(context, state, limit));
  // The scan keeps to its own deadline. Finding the snapshot cannot be cut short, but what it learns is kept.
  const late = unavailable(`The files of table ${resource.name} are taking too long to read. Try again in a minute.`);
  const preview = await withinTime(context.services, work, 2 * MAX_MILLISECONDS, late).catch((error: unknown) => {
    if (!(error instanceof CatalogError) || error.kind !== "invalid") throw error;
    throw invalid(`Table ${resource.name} cannot be previewed. ${error.message}`, resource);
  });

  const branch = state.branch.name === MAIN ? undefined : state.branch.name;
  const detail = {
    branch,
    copy: state.copy && state.branch.id,
    snapshotId: preview.snapshotId,
    rows: preview.rows.length,
  };
  const entry = auditEntry(context, resourceOf(state), detail);
  // It changes nothing, so a failure to write it may still say that the request can be sent again.
  await audit(context.services.db, { ...entry, outcome: "issued", onWritten: undefined });
  return preview;
}
