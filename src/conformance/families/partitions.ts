import type { PartitionSpec } from "../../generated/types.ts";
import { type Check, optional } from "../check.ts";
import { expectList, pagesOf } from "../pages.ts";
import { inAnyOrder, including, oneOf, TEXT } from "../pattern.ts";
import type { Probe } from "../probe.ts";
import { CONFLICT, equals, files, NOT_FOUND, newTable } from "../samples.ts";
import { newWriter, type Writer } from "../writer.ts";

const [A, B, C] = [{ dt: "a" }, { dt: "b" }, { dt: "c" }];
const IN_CATALOG = { "metastore.partitioned-table": "true" };

/** A Paimon table with one file in partition A and two in B. */
async function committed(probe: Probe): Promise<Writer> {
  const writer = await newWriter(probe, { partitionKeys: ["dt"], options: IN_CATALOG }, probe.newName());
  await writer.commit(writer.next({ totalRecordCount: 30, deltaRecordCount: 30 }, [files(1, A), files(2, B)]));
  return writer;
}

/** A format table, whose partitions are those that were registered. */
async function registered(probe: Probe, partitionSpecs: PartitionSpec[], name = probe.newName()): Promise<Probe> {
  const options = { ...IN_CATALOG, type: "format-table", "file.format": "parquet" };
  const table = await newTable(probe, { partitionKeys: ["dt"], options }, name);
  await table.call("createPartitions", { body: { partitionSpecs } }, { created: inAnyOrder(...partitionSpecs) });
  return table;
}

function expectPartitions(table: Probe, ...partitions: object[]): Promise<void> {
  const page = { nextPageToken: oneOf(null, "", TEXT) };
  return expectList(
    table,
    "partitions",
    (pageToken) => table.call("listPartitions", { query: { maxResults: 1, pageToken } }, page),
    inAnyOrder(...partitions),
  );
}

// Each table has a name of its own, so that a server which mixes up namesakes fails only the check for that.
export const partitionChecks: Check[] = [
  optional(
    "partitions.namesakes",
    "Tables of one name in two databases do not share partitions.",
    "A format table is read by its list of partitions.",
    async (probe) => {
      const { table } = await registered(probe, [A]);
      await expectPartitions(await registered(probe, [B], table), { spec: B });
    },
  ),
  optional(
    "partitions.from-commits",
    "Partitions and their statistics follow from commits, and an emptied one goes.",
    "SHOW PARTITIONS and partition expiry. On 501 Java reads the manifests.",
    async (probe) => {
      const writer = await committed(probe);
      await expectPartitions(writer.table, { spec: A, fileCount: 1 }, { spec: B, fileCount: 2, recordCount: 20 });
      const overwrite = { commitKind: "OVERWRITE", totalRecordCount: 30, deltaRecordCount: 0 };
      await writer.commit(writer.next(overwrite, [files(-1, A), files(1, B)]));
      await expectPartitions(writer.table, { spec: B, fileCount: 3, fileSizeInBytes: 3000 });
    },
  ),
  optional(
    "partitions.pattern",
    "Partitions are narrowed by a pattern on their name.",
    "Java builds it from the leading keys, as key=value.",
    async (probe) => {
      const { table } = await committed(probe);
      await table.call("listPartitions", { query: { partitionNamePattern: "dt=b%" } }, { partitions: [{ spec: B }] });
    },
  ),
  optional(
    "partitions.by-names",
    "Named partitions come in one reply, without those that are missing.",
    "Java reads one reply and ignores its token.",
    async (probe) => {
      const specs = Array.from({ length: 120 }, (_, day) => ({ dt: `day${day}` }));
      const table = await registered(probe, [A, ...specs]);
      const { partitions } = await table.call("listPartitionsByNames", { body: { specs: [...specs, C] } });
      table.expect("the number of partitions", partitions.length, specs.length);
      await table.call("listPartitionsByNames", { body: { specs: [A, C] } }, { partitions: [{ spec: A }] });
    },
  ),
  optional(
    "partitions.by-filter",
    "Listing by a filter gives at least the partitions that match.",
    "From 2.0 Java scans only these partitions of a format table, and filters them again.",
    async (probe) => {
      const table = await registered(probe, [A, B, C]);
      const body = { filter: equals("dt", "b"), partitionNamePattern: null, maxResults: 1 };
      const pages = await pagesOf(table, "partitions", (pageToken) =>
        table.call("listPartitionsByFilter", { body: { ...body, pageToken: pageToken ?? null } }),
      );
      table.expect("the list of partitions", pages.flat(), including({ spec: B }));
    },
  ),
  optional(
    "partitions.create",
    "Creating tells new partitions from old ones. If strict, it applies whole or not at all.",
    "From 2.0 Java registers a format table's partitions after every write.",
    async (probe) => {
      const table = await registered(probe, [A]);
      await table.refuse("createPartitions", { body: { partitionSpecs: [C, A], ignoreIfExists: false } }, CONFLICT);
      await table.call("createPartitions", { body: { partitionSpecs: [A, B] } }, { created: [B], existed: [A] });
      await expectPartitions(table, { spec: A }, { spec: B });
    },
  ),
  optional(
    "partitions.drop",
    "Dropping tells missing partitions from dropped ones. If strict, it applies whole or not at all.",
    "Spark's DROP PARTITION on a format table, from 2.0.",
    async (probe) => {
      const table = await registered(probe, [A, B]);
      await table.refuse("dropPartitions", { body: { partitionSpecs: [B, C], ignoreIfNotExists: false } }, NOT_FOUND);
      await table.call("dropPartitions", { body: { partitionSpecs: [A, C] } }, { dropped: [A], missing: [C] });
      await expectPartitions(table, { spec: B });
    },
  ),
  optional(
    "partitions.statistics",
    "Reported statistics add to a partition's, or replace them.",
    "From 2.1 Java reports them for INSERT INTO and INSERT OVERWRITE on a format table.",
    async (probe) => {
      const table = await registered(probe, [A]);
      for (const [count, replaceStatistics, fileCount] of [
        [2, true, 2],
        [3, false, 5],
        [1, true, 1],
      ] as const) {
        await table.call("createPartitions", {
          body: { partitionSpecs: [A], partitionStatistics: [files(count, A)], replaceStatistics },
        });
        await expectPartitions(table, { spec: A, fileCount });
      }
    },
  ),
  optional(
    "partitions.mark-done",
    "A partition that is marked is listed as done.",
    "The mark-event action for finished partitions. Java ignores a 501.",
    async (probe) => {
      const { table } = await committed(probe);
      await table.call("markPartitionsDone", { body: { specs: [A] } });
      await expectPartitions(table, { spec: A, done: true }, { spec: B, done: false });
    },
  ),
];
