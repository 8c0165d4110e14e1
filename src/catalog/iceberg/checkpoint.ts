import { and, eq, isNull, sql } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import { icebergViews } from "../../db/schema/iceberg.ts";
import type { Derived } from "../../iceberg/derive.ts";
import { stringifyJson, utf8 } from "../../paimon/json.ts";
import type { CatalogScope } from "../core/context.ts";
import type { Commit } from "../exact/history.ts";
import { HOUR } from "../needs/need.ts";
import type { TableState } from "../state/table.ts";
import type { DerivedFiles } from "./derived-files.ts";

export const CHECKPOINT_ENDING = ".checkpoint.json";

/** How long the stale files of a protected copy stay. They hold the bounds of rows that may have to leave. */
export const COPY_GRACE_MS = 60_000;

/** Raised when a release derives files otherwise, so that it begins anew. */
export const CHECKPOINT_VERSION = 1;

/**
 * What has been derived for a branch. Derived files never change, and no name is used twice. A checkpoint leads only to
 * files that are new or that the one before it led to, and replaces that one by compare-and-set. So replicas need no
 * lock, and a file that a checkpoint has let go of is never needed again.
 */
export interface Checkpoint {
  readonly version: number;
  /** Stands for all that the files depend on, besides their snapshot. */
  readonly layout: string;
  /** By the key of the snapshot. */
  readonly derived: Readonly<Record<string, Derived & { readonly paimonId: number }>>;
  /** The manifest list of a run that was not finished. */
  readonly unfinished?: string | undefined;
  /** These spare another replica, or the next start, from reading Paimon's manifests again. */
  readonly commits: readonly Commit[];
}

/** Another replica has replaced the checkpoint, or the sweep has given it up. */
export class Superseded extends Error {}

export async function readCheckpoint(files: DerivedFiles, name: string | null): Promise<Checkpoint | undefined> {
  const checkpoint = name === null ? undefined : await files.readJson<Checkpoint>(name);
  return checkpoint?.version === CHECKPOINT_VERSION ? checkpoint : undefined;
}

/** Null if no load has saved one yet, and undefined if there has been no load. */
export async function checkpointName(
  { services }: CatalogScope,
  { branch }: TableState,
): Promise<string | null | undefined> {
  const { checkpoint, branchId } = icebergViews;
  const [row] = await services.db.select({ checkpoint }).from(icebergViews).where(eq(branchId, branch.id));
  return row?.checkpoint;
}

/** Comes before the first file is written, so that the sweep knows of every one. */
export async function noteLoad({ services }: CatalogScope, { table, branch, copy }: TableState): Promise<void> {
  const soon = sql`${databaseNow} + ${copy ? COPY_GRACE_MS : HOUR}`;
  // What a load of a copy writes may be for a snapshot that has just been swept, so a sweep follows each.
  const again = copy
    ? { set: { readAt: databaseNow, sweepAt: sql`least(${icebergViews.sweepAt}, ${soon})` } }
    : { set: { readAt: databaseNow }, setWhere: sql`${icebergViews.readAt} < ${databaseNow} - ${HOUR}` };
  await services.db
    .insert(icebergViews)
    .values({ branchId: branch.id, tableId: table.id, readAt: databaseNow, sweepAt: soon })
    .onConflictDoUpdate({ target: icebergViews.branchId, ...again });
}

/** Returns the new checkpoint's name, or throws `Superseded`. */
export async function replaceCheckpoint(
  { services }: CatalogScope,
  files: DerivedFiles,
  former: string | null,
  checkpoint: Checkpoint,
): Promise<string> {
  const name = await files.add(CHECKPOINT_ENDING, utf8.encode(stringifyJson(checkpoint)));
  const isFormer = former === null ? isNull(icebergViews.checkpoint) : eq(icebergViews.checkpoint, former);
  const replaced = await services.db
    .update(icebergViews)
    .set({ checkpoint: name, sweepAt: sql`least(${icebergViews.sweepAt}, ${databaseNow} + ${HOUR})` })
    .where(and(eq(icebergViews.branchId, files.branchId), isFormer))
    .returning({ branchId: icebergViews.branchId });
  if (replaced.length === 0) throw new Superseded();
  return name;
}
