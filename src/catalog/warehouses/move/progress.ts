import { and, eq, gt, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { Database } from "../../../db/database.ts";
import { objects } from "../../../db/schema/objects.ts";
import { drops, tables } from "../../../db/schema/tables.ts";
import { invalid } from "../../../paimon/errors.ts";
import { isUuid } from "../../core/names.ts";
import { digest } from "../../state/head.ts";
import { isManagedIn } from "../../state/warehouses/registry.ts";
import type { Move } from "./plan.ts";

// A check takes many requests, on any replica. Its page token carries a digest of every table as it was when checked,
// and the switch computes the same digest under row locks.

export interface Progress {
  /** The id of the last table that was checked. */
  readonly after: string | undefined;
  readonly problems: number;
  readonly digest: string;
}

export interface MovingTable {
  readonly id: string;
  readonly database: string;
  readonly name: string;
  readonly location: string;
  readonly version: number;
  readonly holder: string | null;
  readonly purging: boolean;
  readonly dropId: string | null;
  readonly dropMark: typeof drops.$inferSelect.mark | null;
}

const databases = alias(objects, "databases");

/** A condition on `tables` joined with `objects`. */
export function isMoving({ context, from }: Move): SQL | undefined {
  return and(eq(objects.catalogId, context.catalog.id), isManagedIn(from));
}

/** In the order of their ids, those in the trash included. */
export function movingTables(
  db: Database,
  move: Move,
  after?: string,
  limit = Number.MAX_SAFE_INTEGER,
): Promise<MovingTable[]> {
  const { id, location, version, holder } = tables;
  const names = { database: sql<string>`${databases.name}`.as("database"), name: objects.name };
  return db
    .select({
      id,
      location,
      version,
      holder,
      ...names,
      purging: objects.purging,
      dropId: drops.id,
      dropMark: drops.mark,
    })
    .from(tables)
    .innerJoin(objects, eq(objects.id, id))
    .innerJoin(databases, eq(databases.id, objects.parentId))
    .leftJoin(drops, eq(drops.tableId, id))
    .where(and(isMoving(move), after === undefined ? undefined : gt(id, after)))
    .orderBy(id)
    .limit(limit);
}

/** Pages that were checked for another move, or against a source in another state, do not count for this one. */
export function firstDigest({ context, from, to, source, isFollowing, request }: Move): string {
  return digest([context.catalog.id, from, to, source, isFollowing, request.storage ?? null]);
}

export function extendDigest(earlier: string, checked: readonly MovingTable[]): string {
  return checked.reduce(
    (sum, { id, version, holder, purging, dropId, dropMark }) =>
      digest([sum, id, version, holder, purging, dropId, dropMark]),
    earlier,
  );
}

export function readProgress(move: Move): Progress {
  const { pageToken } = move.request;
  if (!pageToken) return { after: undefined, problems: 0, digest: firstDigest(move) };
  const [, after = "", problems, sum = ""] = /^(.+)\.(\d{1,15})\.([\da-f]{32})$/.exec(pageToken) ?? [];
  if (!isUuid(after)) throw invalid("The page marker is not one that this check gave out. Start again without it.");
  return { after, problems: Number(problems), digest: sum };
}

export function pageTokenOf(progress: Progress): string {
  return `${progress.after}.${progress.problems}.${progress.digest}`;
}
