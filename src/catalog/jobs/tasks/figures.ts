import type { JobFigures } from "../../../generated/types.ts";
import type { CatalogScope } from "../../core/context.ts";
import { orReason } from "../../core/failures.ts";
import { countSnapshots } from "../../needs/plan.ts";
import type { TableState } from "../../state/table.ts";
import { tableStatistics, withStatistics } from "../../statistics/compute.ts";

/** What storage cannot tell now is left out. */
export async function figuresOf(scope: CatalogScope, state: TableState): Promise<JobFigures> {
  const computed = await orReason(() => withStatistics(scope, state));
  const snapshotCount = await orReason(() => countSnapshots(scope, state));
  const { branch } = computed instanceof Error ? state : computed;
  const { fileCount, fileSizeInBytes } = tableStatistics(branch);
  return {
    ...(branch.statistics === "known" && { fileCount, fileSizeInBytes }),
    ...(typeof snapshotCount === "number" && { snapshotCount }),
  };
}
