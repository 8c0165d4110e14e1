import type { PartitionDefinition } from "../../catalog/hive/partitions/check-edit.ts";
import type { PartitionRecord } from "../../catalog/hive/partitions/read.ts";
import { recognize } from "../../catalog/hive/tables/formats.ts";
import { toHiveTable } from "../../catalog/hive/tables/model.ts";
import { recordOf } from "../../catalog/hive/tables/record.ts";
import type { TableState } from "../../catalog/state/table.ts";
import type { Partition, PartitionInput } from "../../generated/dlf/types.ts";
import { parseStored } from "../../paimon/json.ts";
import { defaultPartitionDirectory } from "../../paimon/partition.ts";
import { normalizeOptions, type Options, omit } from "../../paimon/schema/options.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { partitionSpelling } from "../vendors/partitions.ts";
import { storageOf } from "./table-shape.ts";
import { seconds } from "./wire-format.ts";

// Between DLF's partitions and the catalog's.

const STATISTICS = ["numRows", "totalSize", "numFiles"];

/** A partition's columns are always its table's, so they are not kept. */
export function readPartition(schema: StoredSchema, input: PartitionInput): PartitionDefinition {
  const { Values, Sd = {}, Parameters = {}, Privileges, LastAccessTime, LastAnalyzedTime } = input;
  const { Cols: _columns, Location, ...storage } = Sd;
  const serde = Sd.SerDeInfo?.SerializationLib;
  const statistic = (name: string): bigint => BigInt(/^\d{1,18}$/.exec(Parameters[name] ?? "")?.[0] ?? -1);
  return {
    statistics: {
      spec: partitionSpelling(schema).specOf(Values),
      recordCount: statistic("numRows"),
      fileSizeInBytes: statistic("totalSize"),
      fileCount: statistic("numFiles"),
      lastFileCreationTime: -1,
    },
    location: Location,
    format: serde ? recognize(undefined, Sd.InputFormat ?? "textinput", serde) : undefined,
    attributes: { Sd: storage, Parameters: omit(Parameters, STATISTICS), Privileges, LastAccessTime, LastAnalyzedTime },
  };
}

export function partitionDescriber(state: TableState): (row: PartitionRecord) => Partition {
  const record = recordOf(state);
  const storage = storageOf(toHiveTable(record));
  const { valuesOf } = partitionSpelling(record.schema);
  const known = (statistic: bigint): string | null => (statistic < 0n ? null : String(statistic));
  return (row) => {
    const kept = parseStored<Partial<PartitionInput>>(row.attributes);
    const spec = parseStored<Options>(row.spec);
    const { path } = parseStored<Options>(row.options ?? "{}");
    const statistics = {
      numRows: known(row.recordCount),
      totalSize: known(row.fileSizeInBytes),
      numFiles: known(row.fileCount),
    };
    return {
      ...kept,
      DatabaseName: state.database.name,
      TableName: state.object.name,
      Values: valuesOf(spec),
      Sd: {
        ...storage,
        ...kept.Sd,
        Location: path ?? `${record.location}/${defaultPartitionDirectory(record.schema, spec)}`,
      },
      Parameters: { ...kept.Parameters, ...normalizeOptions(statistics) },
      CreateTime: seconds(row.createdAt),
    };
  };
}
