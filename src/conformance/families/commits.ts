import type { CommitTableRequest } from "../../generated/types.ts";
import { type Check, optional, required } from "../check.ts";
import { INTEGER, oneOf } from "../pattern.ts";
import { addTable, files, missing, NOT_FOUND, snapshot } from "../samples.ts";
import { newWriter } from "../writer.ts";

const RACERS = 6;

/** As clients up to 1.4 write it. */
function withoutUuids(request: CommitTableRequest): CommitTableRequest {
  return { ...request, baseSnapshotUuid: undefined, snapshot: { ...request.snapshot, uuid: undefined } };
}

export const commitChecks: Check[] = [
  required(
    "commits.sequence",
    "Each commit becomes the latest snapshot, with all five statistics.",
    "Writers build on the latest snapshot, and pypaimon fails on a missing statistic.",
    async (probe) => {
      const writer = await newWriter(probe);
      const statistics = {
        recordCount: INTEGER,
        fileSizeInBytes: INTEGER,
        fileCount: INTEGER,
        lastFileCreationTime: INTEGER,
      };
      await writer.expectHead(await writer.commit(), statistics);
      await writer.expectHead(await writer.commit(), statistics);
    },
  ),
  required(
    "commits.lost-race",
    "A commit for an id that is taken is 200 with success false.",
    "Writers retry on false. True would lose one writer's data.",
    async (probe) => {
      const writer = await newWriter(probe);
      const late = writer.next();
      const head = await writer.commit();
      await writer.lose(late);
      await writer.expectHead(head);
    },
  ),
  required(
    "commits.race",
    "Of several commits for one id at once, exactly one wins.",
    "The catalog is the only lock between writers.",
    async (probe) => {
      const writer = await newWriter(probe);
      const { table } = writer;
      for (let round = 0; round < 2; round++) {
        const bodies = Array.from({ length: RACERS }, () => writer.next());
        const exchanges = await Promise.all(bodies.map((body) => table.send("commitTable", { body })));
        const verdicts = exchanges.map((exchange) =>
          table.accept("commitTable", exchange, { success: oneOf(true, false) }),
        );
        const winners = bodies.filter((_, index) => verdicts[index]?.success);
        table.expect(`the number of winners among ${RACERS} commits`, winners.length, 1);
        for (const winner of winners) await writer.expectHead(winner.snapshot);
      }
    },
  ),
  required(
    "commits.replay",
    "A commit that landed gets true when it is sent again, even after a later one.",
    "Java resends a commit after a gateway's 503. On false, 1.3 deletes manifests that the snapshot uses.",
    async (probe) => {
      const writer = await newWriter(probe);
      const body = writer.next();
      await writer.commit(body);
      await writer.commit(body);
      await writer.commit();
      await writer.table.call("commitTable", { body }, { success: true });
    },
  ),
  required(
    "commits.applied-once",
    "A commit that is sent again changes nothing.",
    "Java resends a commit after a gateway's 503.",
    async (probe) => {
      const writer = await newWriter(probe);
      const body = writer.next();
      await writer.commit(body);
      const head = await writer.commit();
      const { fileCount } = (await writer.table.call("getLatestSnapshot", {}, { snapshot: {} })).snapshot;
      await writer.table.call("commitTable", { body });
      await writer.expectHead(head, { fileCount });
    },
  ),
  required(
    "commits.same-identifier",
    "Two commits with one user and identifier both land.",
    "All batch commits of one writer share them.",
    async (probe) => {
      const writer = await newWriter(probe);
      const batch = { commitUser: "batch", commitIdentifier: 1 };
      await writer.commit(writer.next(batch));
      await writer.expectHead(await writer.commit(writer.next(batch)));
    },
  ),
  required(
    "commits.gap",
    "A commit that skips an id does not land.",
    "A writer up to 1.4 sends one after a rollback, and streaming readers stop at a gap.",
    async (probe) => {
      const writer = await newWriter(probe);
      const head = await writer.commit(withoutUuids(writer.next()));
      await writer.lose(withoutUuids({ ...writer.next(), snapshot: snapshot(3) }));
      await writer.expectHead(head);
    },
  ),
  required(
    "commits.stale-base",
    "A commit that was built on another snapshot of the same id does not land.",
    "From 2.0 a writer names its base, since a rollback frees ids.",
    async (probe) => {
      const writer = await newWriter(probe);
      const head = await writer.commit();
      await writer.lose({ ...writer.next(), baseSnapshotUuid: crypto.randomUUID() });
      await writer.expectHead(head);
    },
  ),
  required(
    "commits.mixed-releases",
    "Commits with and without uuids follow each other.",
    "Clients up to 1.4 send no uuid, and share tables with later ones.",
    async (probe) => {
      const writer = await newWriter(probe);
      await writer.commit();
      await writer.commit(withoutUuids(writer.next()));
      await writer.expectHead(await writer.commit());
    },
  ),
  required(
    "commits.table-uuid",
    "The table's id is accepted under the name tableUuid.",
    "pypaimon 1.3 sends it so.",
    async (probe) => {
      const writer = await newWriter(probe);
      const { tableId, ...rest } = withoutUuids(writer.next());
      await writer.expectHead(await writer.commit({ ...rest, tableUuid: tableId }));
    },
  ),
  required(
    "commits.recreated-table",
    "A commit for a dropped table does not land in a new one of the same name.",
    "A running job outlives DROP and CREATE, and its files are gone.",
    async (probe) => {
      const writer = await newWriter(probe);
      const { table } = writer;
      await table.call("dropTable", {});
      await table.refuse("commitTable", { body: writer.next() }, NOT_FOUND);
      await addTable(table, table.table);
      await table.refuse("commitTable", { body: writer.next() });
      await table.refuse("getLatestSnapshot", {}, missing("SNAPSHOT"));
    },
  ),
  optional(
    "commits.totals",
    "A table's totals are the sum of what its commits report.",
    "Java's system tables show them. A compaction reports what it removed as negative.",
    async (probe) => {
      const writer = await newWriter(probe);
      await writer.commit(writer.next({ totalRecordCount: 30, deltaRecordCount: 30 }, [files(3)]));
      const compaction = writer.next({ commitKind: "COMPACT", totalRecordCount: 20, deltaRecordCount: -10 }, [
        files(-1),
      ]);
      await writer.expectHead(await writer.commit(compaction), {
        recordCount: 20,
        fileSizeInBytes: 2000,
        fileCount: 2,
      });
    },
  ),
];
