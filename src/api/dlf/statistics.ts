import {
  deleteColumnStatistics,
  readColumnStatistics,
  type Selection,
  storeColumnStatistics,
} from "../../catalog/hive/column-statistics.ts";
import { openMain } from "../../catalog/hive/lookup.ts";
import { rowNamer } from "../../catalog/partitions/source.ts";
import { schemaOf, type TableState } from "../../catalog/state/table.ts";
import type { ColumnStatisticsObj } from "../../generated/dlf/types.ts";
import { unsupported } from "../../paimon/errors.ts";
import { partitionSpelling } from "../vendors/partitions.ts";
import type { Handlers, Input, Session } from "./handler.ts";
import { locate, type NamesTable } from "./locate.ts";
import { openState } from "./partitions.ts";

/** From a partition's name as Hive writes it, to the name of its row. */
function rowNames({ branch }: TableState): (name: string) => string {
  const schema = schemaOf(branch);
  const [{ specNamed }, nameOf] = [partitionSpelling(schema), rowNamer(schema)];
  return (name) => nameOf(specNamed(name)).name;
}

type Asked = NamesTable & { readonly ColumnNames?: string[] };

function selection(state: TableState, { ColumnNames }: Asked, partitionNames?: string[]): Selection {
  return { columns: ColumnNames?.length ? ColumnNames : undefined, partitions: partitionNames?.map(rowNames(state)) };
}

async function store(
  input: Input<"UpdateTableColumnStatistics">,
  session: Session,
  ofPartitions: boolean,
): Promise<void> {
  if (input.WriteId) throw unsupported("This server keeps no transactional statistics. Leave WriteId empty.");
  const [context, state] = await openState(input, session);
  const rowName = rowNames(state);
  const statistics = input.ColumnStatisticsList.flatMap(({ ColumnStatisticsDesc, ColumnStatisticsObjList }) => {
    const partition = ofPartitions ? rowName(ColumnStatisticsDesc?.PartitionName ?? "") : null;
    return ColumnStatisticsObjList.map(
      ({ ColumnName, ColumnType, ColumnStatisticsData: { StatisticsType, StatisticsData } }) => ({
        partition,
        column: ColumnName,
        content: { ColumnName, ColumnType, ColumnStatisticsData: { StatisticsType, StatisticsData } },
      }),
    );
  });
  await storeColumnStatistics(context, state, statistics);
}

async function forget(input: Asked, session: Session, partitionNames?: string[]): Promise<void> {
  const [context, state] = await openState(input, session);
  await deleteColumnStatistics(context, state, selection(state, input, partitionNames));
}

async function ofPartitions(
  input: Input<"GetPartitionColumnStatistics">,
  session: Session,
): Promise<{ PartitionStatisticsMap: Record<string, ColumnStatisticsObj[]> }> {
  const [context, state] = await openState(input, session);
  const asked = selection(state, input, input.PartitionNames);
  const byRow = new Map<string | null | undefined, ColumnStatisticsObj[]>();
  for (const { partition, content } of await readColumnStatistics<ColumnStatisticsObj>(context, state, asked)) {
    if (!byRow.has(partition)) byRow.set(partition, []);
    byRow.get(partition)?.push(content);
  }
  const entries = input.PartitionNames.flatMap((name, at) => {
    const found = byRow.get(asked.partitions?.[at]);
    return found ? [[name, found] as const] : [];
  });
  return { PartitionStatisticsMap: Object.fromEntries(entries) };
}

export const statisticsHandlers = {
  async GetTableColumnStatistics(input, session) {
    const [context, name] = await locate(input, session);
    const state = await openMain(context, name, "read");
    const found = await readColumnStatistics<ColumnStatisticsObj>(context, state, selection(state, input));
    return { ColumnStatisticsObjList: found.map(({ content }) => content) };
  },
  UpdateTableColumnStatistics: (input, session) => store(input, session, false),
  DeleteTableColumnStatistics: (input, session) => forget(input, session),
  GetPartitionColumnStatistics: ofPartitions,
  BatchGetPartitionColumnStatistics: ofPartitions,
  UpdatePartitionColumnStatistics: (input, session) => store(input, session, true),
  DeletePartitionColumnStatistics: (input, session) => forget(input, session, input.PartitionNames),
} satisfies Handlers<"statistics">;
