import { expireBelow, folderOf } from "./history.ts";

const branchOf = (table) => table.path.table.split("$branch_")[1] ?? "main";

/** The commit's statistics that leave one file, a tenth smaller than those it replaces. */
const merged = ({ spec, fileCount, fileSizeInBytes }) => ({
  spec,
  recordCount: 0,
  fileCount: 1 - fileCount,
  fileSizeInBytes: -Math.floor(fileSizeInBytes / 10),
  lastFileCreationTime: Date.now(),
  totalBuckets: 1,
});

const commitCompaction = (table, statistics) =>
  table.commitReadable(statistics, { commitKind: "COMPACT", commitUser: "engine", timeMillis: Date.now() });

/** What Paimon's procedures do, to a table from `openTable` whose data files exist only in its statistics. */
export const PROCEDURES = {
  async compact(table) {
    const { schema } = await table.call("getTable");
    const parts = schema.partitionKeys?.length
      ? (await table.call("listPartitions")).partitions
      : [{ ...(await table.latest()), spec: {} }];
    const crowded = parts.filter(({ fileCount }) => fileCount > 1);
    if (crowded.length > 0) await commitCompaction(table, crowded.map(merged));
  },
  async compact_manifest(table) {
    await commitCompaction(table, []);
  },
  /** Every snapshot counts as old enough. */
  async expire_snapshots(table, sql) {
    const { options } = (await table.call("getTable")).schema;
    const files = await table.files.list(folderOf(branchOf(table), "snapshot"));
    const ids = files.filter((file) => file.startsWith("snapshot-")).map((file) => Number(file.split("-")[1]));
    const spare = ids.length - Number(options["snapshot.num-retained.min"] ?? 10);
    const count = Math.max(0, Math.min(spare, Number(/max_deletes => (\d+)/.exec(sql)?.[1] ?? 50)));
    await expireBelow(table, branchOf(table), Math.min(...ids) + count);
    return [[String(count)]];
  },
  async delete_tag(table, sql) {
    const names = /tag => '(.*)'/.exec(sql)[1].split(",");
    await table.files.delete(...names.map((name) => `${folderOf(branchOf(table), "tag")}/tag-${name.trim()}`));
  },
  /** Every file in `bucket-0` counts as an orphan. */
  async remove_orphan_files(table) {
    const orphans = (await table.files.list("bucket-0")).map((file) => `bucket-0/${file}`);
    const texts = await Promise.all(orphans.map(table.files.read));
    await table.files.delete(...orphans);
    return [[String(orphans.length)], [String(texts.join("").length)]];
  },
};
