import { and, eq, gt, inArray, isNull, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { isAnyOf } from "../../db/lists.ts";
import { allBy } from "../../db/paging.ts";
import { memoizePer } from "../../db/replica.ts";
import { auditEntries, auditState } from "../../db/schema/audit.ts";
import { type ChangeType, eventCursors } from "../../db/schema/events.ts";
import { objects } from "../../db/schema/objects.ts";
import { searchEntries } from "../../db/schema/search.ts";
import { atPace, type Pace, pacer } from "../../paimon/slices.ts";
import { sequenceEntries } from "../audit/sequence.ts";
import { attempt } from "../core/failures.ts";
import type { Services } from "../core/services.ts";
import { type ChangeEvent, type EventReader, followEvents } from "../events/follow.ts";
import { vectorOf } from "./grams.ts";
import { inBatches, readSources } from "./sources.ts";
import { entryOf } from "./texts.ts";

/** A search reads what is in the trash, and each database's name, from the objects themselves. */
const CHANGING_TEXT: ChangeType[] = ["created", "altered", "renamed", "restored", "headMoved", "branchesChanged"];
const OBJECTS_PER_RESYNC = 250;
/** No further step begins after this long, in a search or in a sweep. */
const TURN_MS = 3_000;

async function index(tx: Database, pace: Pace, batch: readonly string[]): Promise<void> {
  const rows: object[] = [];
  for (const source of await readSources(tx, batch)) {
    const entry = await atPace(pace, entryOf(source));
    rows.push({ ...entry, grams: await atPace(pace, vectorOf(entry, source.catalogId)) });
  }
  // The lock passes over an object that is purged meanwhile. Most events change no text, and then nothing is written.
  await tx.execute(sql`
    with present as materialized (
      select id from ${objects} where ${isAnyOf(objects.id, batch, "uuid")} order by id for key share)
    insert into ${searchEntries} as old
    select * from json_populate_recordset(null::${searchEntries}, ${JSON.stringify(rows)}::text::json)
    where object_id in (select id from present)
    on conflict (object_id) do update
    set (name, columns, labels, comments, grams) =
      (excluded.name, excluded.columns, excluded.labels, excluded.comments, excluded.grams)
    where old is distinct from excluded`);
}

async function apply(tx: Database, pace: Pace, events: readonly ChangeEvent[]): Promise<void> {
  const changed = new Set(events.flatMap(({ type, objectId }) => (CHANGING_TEXT.includes(type) ? [objectId] : [])));
  for (const batch of await inBatches(tx, [...changed])) await index(tx, pace, batch);
}

async function resync(tx: Database, pace: Pace, after: string): Promise<string | null> {
  const next = await tx
    .select({ id: objects.id })
    .from(objects)
    .where(after ? gt(objects.id, after) : undefined)
    .orderBy(objects.id)
    .limit(OBJECTS_PER_RESYNC);
  const ids = next.map(({ id }) => id);
  const [batch = [], more] = await inBatches(tx, ids);
  if (batch.length > 0) await index(tx, pace, batch);
  return (more ? batch.at(-1) : ids[OBJECTS_PER_RESYNC - 1]) ?? null;
}

/** A release that folds or cuts texts otherwise renames it, and so has all entries made again. */
const READER_NAME = "search";

function readerAt(pace: Pace): EventReader {
  return {
    name: READER_NAME,
    apply: (tx, events) => apply(tx, pace, events),
    resync: (tx, after) => resync(tx, pace, after),
  };
}

async function cursorIs(db: Database, where: SQL | undefined): Promise<boolean> {
  const { reader, resyncAfter } = eventCursors;
  return (await db.$count(eventCursors, and(eq(reader, READER_NAME), isNull(resyncAfter), where))) > 0;
}

/** One read, so that a search among commits alone writes nothing, and needs no writable database. */
function isCurrent(db: Database): Promise<boolean> {
  const { id, position, event } = auditEntries;
  const noChangeAmong = (where: SQL, order: typeof id | typeof position): SQL => sql`not exists (
    select from (select ${event} from ${auditEntries} where ${where} order by ${allBy(order)}) unread
    where ${inArray(sql`event`, CHANGING_TEXT)})`;
  return cursorIs(
    db,
    and(
      sql`not exists (select from ${auditState} where ${gt(auditState.prunedThrough, eventCursors.position)})`,
      noChangeAmong(isNull(position), id),
      noChangeAmong(gt(position, eventCursors.position), position),
    ),
  );
}

/** Whether the entries now show every change that was committed before the call. */
async function followUntil({ db, now, defer }: Services, until: number): Promise<boolean> {
  const hasArrived = sql`${eventCursors.position} >= ${await sequenceEntries(db)}`;
  while (!(await cursorIs(db, hasArrived))) {
    if (now() >= until) return false;
    await followEvents(db, readerAt(pacer({ defer })), 1);
    // The embedded database would otherwise keep other requests waiting for the whole turn.
    await new Promise<void>(defer);
  }
  return true;
}

const queueOf = memoizePer<Services, { last: Promise<unknown> }>(() => ({ last: Promise.resolve() }));

/** One at a time, or searches that wait for the cursor's lock would take all of the replica's connections. */
function follow(services: Services): Promise<boolean> {
  const until = services.now() + TURN_MS;
  const queue = queueOf(services);
  const start = (): Promise<boolean> => followUntil(services, until);
  const mine = queue.last.then(start, start);
  queue.last = mine;
  return mine;
}

/** For the sweep. */
export async function maintainSearch(services: Services): Promise<void> {
  await follow(services);
}

/** For a search. False if the entries may still lack a change that was committed before the call. */
export async function catchUp(services: Services): Promise<boolean> {
  if (await isCurrent(services.db)) return true;
  return (await attempt(services, "update the search index", () => follow(services))) ?? false;
}
