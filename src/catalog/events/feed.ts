import { and, asc, between, desc, eq, gte, isNotNull, min, type SQL } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { bytesOf, fillPage } from "../../db/large-pages.ts";
import { isAnyOf } from "../../db/lists.ts";
import { pageSize } from "../../db/paging.ts";
import { auditEntries } from "../../db/schema/audit.ts";
import { objects } from "../../db/schema/objects.ts";
import type { CatalogEvent, ListEventsResponse, operations } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { LIMITS } from "../../paimon/limits.ts";
import { prunedThrough, sequenceEntries } from "../audit/sequence.ts";
import type { CatalogContext } from "../core/context.ts";
import { closedTables } from "../permissions/closed-tables.ts";
import { currentDeployment } from "../state/warehouses/deployment.ts";
import { EVENT_COLUMNS, isFeedEvent, renderEvent, type StoredEvent } from "./cloud-event.ts";
import { inScope, refusalOfScope } from "./scope.ts";
import { typesMatching } from "./types.ts";
import { outOfReach, visibleEvents } from "./visible.ts";

export type EventQuery = NonNullable<operations["listEvents"]["parameters"]["query"]>;

/** How many of the log's entries one statement looks at, and how many statements one request makes. */
const WINDOW = 20_000;
const WINDOWS = 10;
/** An index serves one table's events, so its windows cost little. */
const WINDOWS_FOR_TABLE = 100;

/** A cursor is a position and its deployment, since a restored database gives its positions out again. */
function positionOf(cursor: string, deployment: string, last: number): number {
  const [, position, from] = /^(\d{1,15})\.([\da-f]{8})$/.exec(cursor.trim()) ?? [];
  if (!position) throw invalid("The cursor is not one that the event feed gave out.");
  if (from === deployment && Number(position) <= last) return Number(position);
  throw invalid(
    "The cursor is from another server, or from before this one's database was restored. Start again without it, " +
      "from a time if need be.",
  );
}

/** A cursor at `from` lies between that position and the next. The scan goes from there towards `to`. */
interface Scan {
  readonly from: number;
  readonly to: number;
  readonly limit: number;
  readonly windows: number;
}

async function scan(
  db: Database,
  where: SQL | undefined,
  { from, to, limit, windows }: Scan,
): Promise<{ found: StoredEvent[]; reached: number }> {
  const { position, objectId } = auditEntries;
  const isForward = from < to;
  const found: StoredEvent[] = [];
  let reached = from;
  let bytesLeft: number = LIMITS.pageBytes;
  for (let left = windows; left > 0 && reached !== to; left--) {
    const end = isForward ? Math.min(to, reached + WINDOW) : Math.max(to, reached - WINDOW);
    const inWindow = db
      .select({ ...EVENT_COLUMNS, bytes: bytesOf(auditEntries.feedData) })
      .from(auditEntries)
      .leftJoin(objects, eq(objects.id, objectId))
      .where(and(isFeedEvent, between(position, Math.min(reached, end) + 1, Math.max(reached, end)), where));
    const order = isForward ? asc(position) : desc(position);
    const { rows, isFull } = await fillPage(inWindow, order, limit - found.length, bytesLeft);
    found.push(...rows);
    for (const { bytes } of rows) bytesLeft -= bytes;
    const newest = isFull && found.at(-1);
    if (newest) return { found, reached: isForward ? newest.position : newest.position - 1 };
    reached = end;
  }
  return { found, reached };
}

/** Commits are pruned apart from other events, so there may be some before the oldest that can be followed without a gap. */
async function beforeFirstEvent(db: Database, last: number): Promise<number> {
  const { position } = auditEntries;
  const [log] = await db
    .select({ first: min(position) })
    .from(auditEntries)
    .where(isNotNull(position));
  return (log?.first ?? last + 1) - 1;
}

/** An alter's details may name a hidden column, and a rename's a database that the caller does not know of. */
async function renderFor(
  context: CatalogContext,
  closed: ReadonlySet<string>,
  found: readonly StoredEvent[],
): Promise<CatalogEvent[]> {
  const renamed = found.filter(({ type }) => type.endsWith(".renamed")).map(({ objectId }) => objectId);
  const movedAway = await outOfReach(context, renamed);
  return found.map((stored) => {
    const isWithheld = (stored.type === "table.altered" ? closed : movedAway).has(stored.objectId);
    return renderEvent(stored, isWithheld ? { withheld: true } : undefined);
  });
}

/** The events of what the caller may read. Following the cursor gives each of them once, in the order of the changes. */
export async function listEvents(context: CatalogContext, query: EventQuery): Promise<ListEventsResponse> {
  const { services, catalog } = context;
  const { db } = services;
  const types = typesMatching(query.types?.split(",").flatMap((type) => type.trim() || []) ?? []);
  const closed = await closedTables(context);
  const where = and(
    eq(auditEntries.catalog, catalog.name),
    await inScope(context, query),
    types.length > 0 ? isAnyOf(auditEntries.feedType, types) : undefined,
    query.since === undefined ? undefined : gte(auditEntries.time, query.since),
    visibleEvents(context, closed),
  );
  const refusal = await refusalOfScope(context, query, types);
  const isForward = query.order !== "desc";
  if (refusal && !(query.cursor && isForward)) throw refusal;

  const deployment = (await currentDeployment(services)).id.slice(0, 8);
  const oldest = await prunedThrough(db);
  const last = await sequenceEntries(db);
  const start = isForward && query.start !== "now" ? oldest : last;
  const from = query.cursor ? positionOf(query.cursor, deployment, last) : start;
  const to = isForward ? last : Math.min(from, await beforeFirstEvent(db, last));
  const windows = query.table === undefined ? WINDOWS : WINDOWS_FOR_TABLE;
  const { found, reached } = await scan(db, where, { from, to, limit: pageSize(query), windows });
  // Read after the events, so that it shows any pruning that they could have suffered.
  if (query.cursor && isForward && from < (await prunedThrough(db))) {
    throw invalid(
      "Events after this cursor have been pruned from the log, so some may have been missed. Start again without it, " +
        "and follow more often or raise --audit-days or --audit-rows.",
    );
  }
  // A follower first gets what is left for it, such as the drop. Its cursor then stays there until the name is back.
  const end = refusal ? found.at(-1)?.position : reached;
  if (end === undefined) throw refusal;
  const events = await renderFor(context, closed, found);
  return { events, cursor: `${end}.${deployment}`, more: !refusal && reached !== to };
}
