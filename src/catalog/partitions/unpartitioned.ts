import { parseInteger } from "../../paimon/types/java-text.ts";
import { isPaimonTable, schemaOf, type TableState } from "../state/table.ts";
import type { PartitionRow } from "./rows.ts";

/**
 * To Paimon, an unpartitioned table that holds files has one partition with an empty spec, which `$partitions` shows.
 * No row is stored for it. Undefined for any other table.
 */
export function wholeTableRow(state: TableState): PartitionRow | undefined {
  const { branch, object } = state;
  const holdsFiles = branch.statistics === "known" ? branch.fileCount > 0n : branch.head !== null;
  if (!isPaimonTable(state) || !holdsFiles) return undefined;
  const { partitionKeys, options } = schemaOf(branch);
  if (partitionKeys.length > 0) return undefined;

  const { recordCount, fileSizeInBytes, fileCount, lastFileCreationTime } = branch;
  const { createdAt, createdBy, updatedAt, updatedBy } = object;
  return {
    ...{ branchId: branch.id, name: "", spec: "{}", done: false, options: null },
    ...{ recordCount, fileSizeInBytes, fileCount, lastFileCreationTime },
    ...{ createdAt, createdBy, updatedAt, updatedBy },
    totalBuckets: Number(parseInteger(options.bucket ?? "", 32) ?? -1),
  };
}
