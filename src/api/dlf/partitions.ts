import type { CatalogContext } from "../../catalog/core/context.ts";
import {
  editPartitions,
  findPartitions,
  openPartitioned,
  type PartitionDefinition,
  type PartitionRecord,
  scanPartitions,
} from "../../catalog/hive/partitions.ts";
import { recordOf } from "../../catalog/hive/tables.ts";
import { schemaOf, type TableState } from "../../catalog/state/table.ts";
import type { Partition, PartitionInput } from "../../generated/dlf/types.ts";
import { invalid, notFound } from "../../paimon/errors.ts";
import { parseStored } from "../../paimon/json.ts";
import { defaultPartitionDirectory, partitionLayout } from "../../paimon/partition.ts";
import { normalizeOptions, type Options } from "../../paimon/schema/options.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { recognize } from "../hive/formats.ts";
import { omit, unsupported } from "../hive/input.ts";
import { partitionSpelling } from "../hive/partitions.ts";
import { toHiveTable } from "../hive/table.ts";
import { parseFilter } from "./filter.ts";
import type { Handlers, Session } from "./handler.ts";
import { storageOf } from "./table-shape.ts";
import { locate, type NamesTable } from "./tables.ts";
import { type Paging, seconds, windowOf } from "./wire-format.ts";

const FIGURES = ["numRows", "totalSize", "numFiles"];

/** A partition's columns are always its table's, so they are not kept. */
function definitionOf(schema: StoredSchema, input: PartitionInput): PartitionDefinition {
  const { Values, Sd = {}, Parameters = {}, Privileges, LastAccessTime, LastAnalyzedTime } = input;
  const { Cols: _columns, Location, ...storage } = Sd;
  const readAs = schema.options["file.format"]?.toLowerCase();
  const serde = Sd.SerDeInfo?.SerializationLib;
  if (
    readAs &&
    serde &&
    recognize(undefined, Sd.InputFormat ?? "textinput", serde) !== (readAs === "text" ? "csv" : readAs)
  ) {
    throw unsupported(
      `Paimon would read this partition as ${readAs}, which is its table's format. Give it the table's SerDe.`,
    );
  }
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
    attributes: { Sd: storage, Parameters: omit(Parameters, FIGURES), Privileges, LastAccessTime, LastAnalyzedTime },
  };
}

function describer(state: TableState): (row: PartitionRecord) => Partition {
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

export async function openState(input: NamesTable, session: Session): Promise<[CatalogContext, TableState]> {
  const [context, name] = await locate(input, session);
  return [context, await openPartitioned(context, name)];
}

async function find(
  input: NamesTable,
  session: Session,
  wanted: readonly { Values: string[] }[],
): Promise<Partition[]> {
  const [context, state] = await openState(input, session);
  const { specOf } = partitionSpelling(schemaOf(state.branch));
  return (
    await findPartitions(
      context,
      state,
      wanted.map(({ Values }) => specOf(Values)),
    )
  ).map(describer(state));
}

interface Edit {
  readonly drop?: readonly { Values: string[] }[];
  readonly create?: readonly PartitionInput[];
  readonly replace?: readonly PartitionInput[];
  readonly lenient?: boolean | undefined;
}

/** The Hive client reads no PartitionErrors, so a batch applies whole or fails whole. */
async function edit(
  input: NamesTable,
  session: Session,
  { drop, create, replace, lenient }: Edit,
): Promise<{ PartitionErrors: [] }> {
  await editPartitions(...(await locate(input, session)), (schema) => {
    if (drop && create?.some(({ Sd }) => !Sd?.Location)) {
      throw unsupported(
        "This server moves no files. Give the renamed partition the Sd.Location at which they now lie.",
      );
    }
    const { specOf } = partitionSpelling(schema);
    const define = (one: PartitionInput): PartitionDefinition => definitionOf(schema, one);
    return {
      drop: drop?.map(({ Values }) => specOf(Values)),
      create: create?.map(define),
      replace: replace?.map(define),
      lenient,
    };
  });
  return { PartitionErrors: [] };
}

type Listing = NamesTable & Paging & { readonly Filter?: string; readonly PartialPartValues?: string[] };

/** An empty one of the leading values matches any. */
function testOf(
  { Filter, PartialPartValues = [] }: Listing,
  schema: StoredSchema,
): ((values: readonly string[]) => boolean) | undefined {
  if (Filter?.trim()) return parseFilter(Filter, partitionLayout(schema).fields);
  if (PartialPartValues.length > schema.partitionKeys.length)
    throw invalid("There are more PartialPartValues than partition keys.");
  if (!PartialPartValues.some(Boolean)) return undefined;
  return (values) => PartialPartValues.every((value, at) => value === "" || value === values[at]);
}

async function scan(
  input: Listing,
  session: Session,
): Promise<{ state: TableState; items: PartitionRecord[]; NextPageToken: string }> {
  const [context, state] = await openState(input, session);
  const schema = schemaOf(state.branch);
  const { valuesOf } = partitionSpelling(schema);
  const test = testOf(input, schema);
  const { items, next } = await scanPartitions(
    context,
    state,
    windowOf(input),
    test && ((spec) => test(valuesOf(spec))),
  );
  return { state, items, NextPageToken: next ?? "" };
}

/** Clients add PartitionSpecs to Partitions, so none is needed. */
async function list(
  input: Listing,
  session: Session,
): Promise<{ Partitions: Partition[]; PartitionSpecs: []; NextPageToken: string }> {
  const { state, items, NextPageToken } = await scan(input, session);
  return { Partitions: items.map(describer(state)), PartitionSpecs: [], NextPageToken };
}

export const partitionHandlers = {
  async CreatePartition(input, session) {
    const create = [input.PartitionInput];
    await edit(input, session, { create, lenient: input.IfNotExists });
    return input.NeedResult ? { Partition: (await find(input, session, create))[0] } : {};
  },

  async BatchCreatePartitions(input, session) {
    const done = await edit(input, session, { create: input.PartitionInputs, lenient: input.IfNotExists });
    return { ...done, Partitions: input.NeedResult ? await find(input, session, input.PartitionInputs) : [] };
  },

  async GetPartition(input, session) {
    const [found] = await find(input, session, [{ Values: input.PartitionValues }]);
    if (!found) throw notFound("PARTITION", input.PartitionValues.join("/"));
    return { Partition: found };
  },

  BatchGetPartitions: async (input, session) => ({
    Partitions: await find(input, session, input.PartitionValueList),
    PartitionSpecs: [],
    PartitionErrors: [],
  }),
  DeletePartition: (input, session) =>
    edit(input, session, { drop: [{ Values: input.PartitionValues }], lenient: input.IfExists }),
  BatchDeletePartitions: (input, session) =>
    edit(input, session, { drop: input.PartitionValueList, lenient: input.IfExists }),
  RenamePartition: (input, session) =>
    edit(input, session, { drop: [{ Values: input.PartitionValues }], create: [input.PartitionInput] }),
  BatchUpdatePartitions: (input, session) => edit(input, session, { replace: input.PartitionInputs }),
  ListPartitions: list,
  ListPartitionsByFilter: list,

  async ListPartitionNames(input, session) {
    const { state, items, NextPageToken } = await scan(input, session);
    const { nameOf } = partitionSpelling(schemaOf(state.branch));
    return { PartitionNames: items.map(({ spec }) => nameOf(parseStored(spec))), NextPageToken };
  },
} satisfies Handlers<"partitions">;
