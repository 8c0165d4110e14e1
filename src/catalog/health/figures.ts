import { type BranchRow, branches } from "../../db/schema/tables.ts";
import type { TableFigures } from "../../generated/types.ts";
import { parseStored } from "../../paimon/json.ts";
import type { Snapshot } from "../../paimon/snapshot.ts";
import { toInt64 } from "../state/statistics/deltas.ts";

/** The columns from which a branch's figures come. */
export const MEASURED = {
  statistics: branches.statistics,
  head: branches.head,
  fileCount: branches.fileCount,
  fileSizeInBytes: branches.fileSizeInBytes,
  recordCount: branches.recordCount,
};

type Measured = Pick<BranchRow, keyof typeof MEASURED>;

export function figuresOf({ head, statistics, fileCount, fileSizeInBytes, recordCount }: Measured): TableFigures {
  const ifKnown = (figure: bigint): bigint | undefined =>
    statistics === "known" && figure >= 0n ? toInt64(figure) : undefined;
  const time = head === null ? undefined : Number(parseStored<Snapshot>(head).timeMillis);
  return {
    fileCount: ifKnown(fileCount),
    fileSizeInBytes: ifKnown(fileSizeInBytes),
    recordCount: ifKnown(recordCount),
    lastCommitAt: time !== undefined && time >= 0 && Number.isSafeInteger(time) ? time : undefined,
  };
}
