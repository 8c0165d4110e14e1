import type { CopyRow } from "../../db/schema/copies.ts";
import type { Published } from "../state/copies.ts";
import { headColumns } from "../state/head.ts";
import { schemaColumns, type TableState } from "../state/table.ts";

/** A copy in the shape of a table, under its source's name and id. Nothing else of the source is in it. */
export function asTable(
  { database, object, branch }: TableState,
  { id, location }: CopyRow,
  { schema, head, totals }: Published,
  ageSeconds?: number,
): TableState {
  const columns = headColumns(head);
  return {
    database,
    object,
    copy: { ageSeconds },
    table: {
      ...{ id: object.id, location, external: false, version: columns.headId },
      ...{ holder: null, leaseUntil: null, intentKind: null, shared: false, lateWritesUntil: null, lastChange: null },
      ...{ pinsDue: false, formerLocation: null, icebergMaxAge: null },
    },
    branch: {
      ...{ id, tableId: object.id, name: branch.name, ...schemaColumns(schema), ...columns },
      statistics: "known",
      fileCount: BigInt(totals.fileCount),
      fileSizeInBytes: BigInt(totals.fileSizeInBytes),
      lastFileCreationTime: BigInt(totals.lastFileCreationTime),
      ...{ rewoundTo: 0, rewoundFrom: 0, rewinds: 0, lockUser: null, lockUntil: null },
    },
  };
}
