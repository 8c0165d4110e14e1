import type { CatalogContext } from "../../catalog/core/context.ts";
import type { PartitionDefinition } from "../../catalog/hive/partitions/check-edit.ts";
import { editPartitions } from "../../catalog/hive/partitions/edit.ts";
import {
  findPartitions,
  openPartitioned,
  type PartitionRecord,
  scanPartitions,
} from "../../catalog/hive/partitions/read.ts";
import { schemaOf, type TableState } from "../../catalog/state/table.ts";
import type { Partition, PartitionInput } from "../../generated/dlf/types.ts";
import { invalid, notFound } from "../../paimon/errors.ts";
import { parseStored } from "../../paimon/json.ts";
import { partitionLayout } from "../../paimon/partition.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import type { Work } from "../../paimon/slices.ts";
import { partitionSpelling } from "../vendors/partitions.ts";
import { parseFilter } from "./filter.ts";
import type { Handlers, Session } from "./handler.ts";
import { locate, type NamesTable } from "./locate.ts";
import { partitionDescriber, readPartition } from "./partition-shape.ts";
import { type Paging, windowOf } from "./wire-format.ts";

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
  ).map(partitionDescriber(state));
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
    const { specOf } = partitionSpelling(schema);
    const define = (one: PartitionInput): PartitionDefinition => readPartition(schema, one);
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

/** `PartialPartValues` are the leading values. An empty one matches anything. */
function testOf(
  { Filter, PartialPartValues = [] }: Listing,
  schema: StoredSchema,
): ((values: readonly string[]) => Work<boolean>) | undefined {
  if (Filter?.trim()) return parseFilter(Filter, partitionLayout(schema).fields);
  if (PartialPartValues.length > schema.partitionKeys.length)
    throw invalid("There are more PartialPartValues than partition keys.");
  if (!PartialPartValues.some(Boolean)) return undefined;
  return function* (values) {
    yield values.length;
    return PartialPartValues.every((value, at) => value === "" || value === values[at]);
  };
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

/** Clients join `PartitionSpecs` to `Partitions`, so the first can stay empty. */
async function list(
  input: Listing,
  session: Session,
): Promise<{ Partitions: Partition[]; PartitionSpecs: []; NextPageToken: string }> {
  const { state, items, NextPageToken } = await scan(input, session);
  return { Partitions: items.map(partitionDescriber(state)), PartitionSpecs: [], NextPageToken };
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
