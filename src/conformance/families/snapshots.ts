import { type Check, optional, required } from "../check.ts";
import { expectList } from "../pages.ts";
import { inAnyOrder, otherThan } from "../pattern.ts";
import { missing, newTable, same } from "../samples.ts";
import { newWriter } from "../writer.ts";

const OPTIONAL_FIELDS = {
  baseManifestListSize: 884,
  deltaManifestListSize: 1002,
  changelogManifestList: "manifest-list-changelog-0",
  changelogManifestListSize: 990,
  changelogRecordCount: 4,
  indexManifest: "index-manifest-0",
  watermark: 1_700_000_000_000,
  statistics: "statistics-0",
  properties: { job: "nightly" },
  nextRowId: 10,
};

export const snapshotChecks: Check[] = [
  required(
    "snapshots.empty-table",
    "A table without snapshots is 404 SNAPSHOT.",
    "Clients take any other 404 for a missing table, so no first commit could be made.",
    async (probe) => (await newTable(probe)).refuse("getLatestSnapshot", {}, missing("SNAPSHOT")),
  ),
  required(
    "snapshots.missing-table",
    "A missing table's snapshot is a 404 of another type.",
    "Clients take 404 SNAPSHOT for an empty table.",
    async (probe) => {
      const table = (await probe.newDatabase()).at({ table: "absent" });
      const refusal = { code: 404, resourceType: otherThan("SNAPSHOT") };
      await table.refuse("getLatestSnapshot", {}, refusal);
    },
  ),
  required(
    "snapshots.fields",
    "A snapshot comes back with every field that it was committed with.",
    "Readers plan from the catalog's copy: without the index manifest, deleted rows return.",
    async (probe) => {
      const writer = await newWriter(probe);
      const snapshot = await writer.commit(writer.next(OPTIONAL_FIELDS));
      await writer.table.call("getLatestSnapshot", {}, { snapshot: { snapshot } });
    },
  ),
  optional(
    "snapshots.unknown-fields",
    "A snapshot keeps fields that the server does not know.",
    "Most releases of Paimon add one.",
    async (probe) => {
      const writer = await newWriter(probe);
      const snapshot = await writer.commit(writer.next({ addedLater: "kept" }));
      await writer.table.call("getLatestSnapshot", {}, { snapshot: { snapshot } });
    },
  ),
  required(
    "snapshots.by-version",
    "A snapshot is found as EARLIEST, as LATEST, by id and by tag.",
    "Java's loadSnapshot takes 404 SNAPSHOT for none.",
    async (probe) => {
      const writer = await newWriter(probe);
      const [first, second] = [await writer.commit(), await writer.commit()];
      await writer.tag("v1", 1);
      for (const [version, found] of Object.entries({ EARLIEST: first, LATEST: second, 2: second, v1: first })) {
        await writer.table.call("getSnapshot", { path: { version } }, { snapshot: same(found) });
      }
      await writer.table.refuse("getSnapshot", { path: { version: "9" } }, missing("SNAPSHOT"));
    },
  ),
  required("snapshots.list", "Every snapshot is listed once.", "Java's listSnapshotsPaged.", async (probe) => {
    const writer = await newWriter(probe);
    const all = [await writer.commit(), await writer.commit(), await writer.commit()];
    const { table } = writer;
    await expectList(
      table,
      "snapshots",
      (pageToken) => table.call("listSnapshots", { query: { maxResults: 2, pageToken } }),
      inAnyOrder(...all.map(same)),
    );
  }),
  required(
    "snapshots.rollback",
    "A rollback makes an earlier snapshot the latest, and frees the later ids.",
    "The rollback procedures, and a writer that conflicts with a compaction.",
    async (probe) => {
      const writer = await newWriter(probe);
      const first = await writer.commit();
      await writer.commit();
      await writer.table.call("rollbackTable", {
        body: { instant: { type: "snapshot", snapshotId: 1 }, fromSnapshot: 2 },
      });
      await writer.expectHead(first);
      await writer.expectHead(await writer.commit());
    },
  ),
  required(
    "snapshots.rollback-to-tag",
    "A table is rolled back to a tag.",
    "The rollback procedures.",
    async (probe) => {
      const writer = await newWriter(probe);
      const first = await writer.commit();
      await writer.tag("v1");
      await writer.commit();
      await writer.table.call("rollbackTable", {
        body: { instant: { type: "tag", tagName: "v1" }, fromSnapshot: null },
      });
      await writer.expectHead(first);
    },
  ),
  required(
    "snapshots.rollback-guard",
    "A rollback from a snapshot that is no longer the latest is refused.",
    "From 1.4 a writer undoes a compaction this way, and must not undo a later commit.",
    async (probe) => {
      const writer = await newWriter(probe);
      await writer.commit();
      await writer.commit();
      const head = await writer.commit();
      await writer.table.refuse("rollbackTable", {
        body: { instant: { type: "snapshot", snapshotId: 1 }, fromSnapshot: 2 },
      });
      await writer.expectHead(head);
    },
  ),
  required(
    "snapshots.rollback-missing",
    "A rollback to a missing snapshot or tag is a 404 that names it.",
    "Java takes any other 404 for a missing table.",
    async (probe) => {
      const writer = await newWriter(probe);
      await writer.commit();
      const { table } = writer;
      await table.refuse(
        "rollbackTable",
        { body: { instant: { type: "snapshot", snapshotId: 9 } } },
        missing("SNAPSHOT", "9"),
      );
      await table.refuse("rollbackTable", { body: { instant: { type: "tag", tagName: "v9" } } }, missing("TAG", "v9"));
    },
  ),
];
