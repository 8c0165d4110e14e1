import type { EngineKind } from "../../../generated/types.ts";
import { COPY_GONE, copyToRefresh, prepareRefresh } from "../../copy-refresh/plan.ts";
import { publishRefresh } from "../../copy-refresh/publish.ts";
import type { CatalogScope } from "../../core/context.ts";
import type { TableState } from "../../state/table.ts";
import type { PreparedTask, RefreshTask, Unneeded } from "./plan.ts";

export async function prepareRefreshTask(
  scope: CatalogScope,
  copyId: string,
  source: TableState,
  kind: EngineKind,
  now: number,
): Promise<PreparedTask | Unneeded> {
  const copy = await copyToRefresh(scope.services.db, copyId, source);
  if (!copy) return { state: "cancelled", cause: COPY_GONE };
  const prepared = await prepareRefresh(scope, copy, source, kind, now);
  if (!prepared) return { state: "succeeded", summary: "No row had changed." };
  const { planId, summary, record, ...statement } = prepared;
  return { task: { copyId, planId }, statement, summary, record };
}

/** For a run that its engine reports as a success. A run that broke may have deleted the files that it committed. */
export async function judgeRefresh(
  scope: CatalogScope,
  source: TableState,
  { copyId, planId }: RefreshTask,
): Promise<Unneeded | { readonly state: "broken"; readonly cause: string }> {
  const copy = await copyToRefresh(scope.services.db, copyId, source);
  if (!copy) return { state: "cancelled", cause: COPY_GONE };
  const summary = await publishRefresh(scope, copy, planId);
  if (summary) return { state: "succeeded", summary };
  return { state: "broken", cause: "The engine reported success, but committed nothing." };
}
