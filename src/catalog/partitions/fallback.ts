import { isMissing } from "../../paimon/errors.ts";
import { branchesRead } from "../../paimon/schema/read-branches.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { compareText } from "../../paimon/types/java-text.ts";
import { openCopy } from "../copies/open.ts";
import type { CatalogContext } from "../core/context.ts";
import { UNKNOWN_STATISTIC } from "../state/head.ts";
import type { TableRef } from "../state/ref.ts";
import { isPaimonTable, schemaOf, type TableState } from "../state/table.ts";
import type { PartitionRow } from "./rows.ts";
import { openPartitions } from "./source.ts";

// With `scan.fallback-branch` and its like, a read draws on several branches, and Java lists the partitions of them all.

/** The branch's schema, and the branches whose partitions a read of it sees, in order of precedence. */
export async function openSources(
  context: CatalogContext,
  ref: TableRef,
): Promise<{ schema: StoredSchema; sources: TableState[] }> {
  // Hive-style protocols describe the table itself, so they get no partitions of a copy.
  const copy = ref.includeHiveOnly ? undefined : await openCopy(context, ref);
  const own = copy ?? (await openPartitions(context, ref, "inspect"));
  const schema = schemaOf(own.branch);
  const sources: TableState[] = [];
  for (const branch of isPaimonTable(own) ? branchesRead(schema.options, ref.branch) : [ref.branch]) {
    try {
      sources.push(branch === ref.branch ? own : await openPartitions(context, { ...ref, branch }, "inspect"));
    } catch (error) {
      if (!isMissing(error)) throw error;
    }
  }
  return { schema, sources };
}

const UNKNOWN = {
  recordCount: UNKNOWN_STATISTIC,
  fileSizeInBytes: UNKNOWN_STATISTIC,
  fileCount: UNKNOWN_STATISTIC,
  lastFileCreationTime: UNKNOWN_STATISTIC,
};

/**
 * The rows of all sources, each name once, descending by name.
 * @param read Gives one source's rows in that order.
 */
export async function gatherRows(
  sources: readonly TableState[],
  read: (source: TableState) => Promise<PartitionRow[]>,
): Promise<PartitionRow[]> {
  const lists = await Promise.all(
    sources.map(async (source) => {
      const rows = await read(source);
      return source.branch.statistics === "known" ? rows : rows.map((row) => ({ ...row, ...UNKNOWN }));
    }),
  );
  if (lists.length === 1) return lists.flat();
  // Reads pass over a partition that was created and holds no files.
  const byName = new Map<string, PartitionRow>();
  for (const row of lists.flat()) if (!byName.get(row.name)?.fileCount) byName.set(row.name, row);
  // The database's order, which page tokens follow. JavaScript's own differs beyond U+FFFF.
  return [...byName.values()].sort((a, b) => compareText(b.name, a.name));
}
