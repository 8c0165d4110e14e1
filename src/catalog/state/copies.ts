import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import { type CopyRow, type CopySettingsRow, copies, copySettings } from "../../db/schema/copies.ts";
import { objects } from "../../db/schema/objects.ts";
import { parseStored } from "../../paimon/json.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { COPIES_FOLDER } from "../core/locations.ts";
import { markDue } from "./health.ts";

/** A state of a table's main branch. */
export interface SourceMark {
  readonly headId: number;
  /** Tells the head from any other snapshot of that id. Null before the first commit. */
  readonly head: string | null;
  readonly rewinds: number;
  /** A digest. */
  readonly schema: string;
}

/** What a copy's readers are given. */
export interface Published {
  /** Of the refresh that wrote it. */
  readonly planId: string;
  readonly schema: StoredSchema;
  /** The text of the snapshot's file. */
  readonly head: string;
  readonly totals: Record<"recordCount" | "fileCount" | "fileSizeInBytes" | "lastFileCreationTime", number>;
  /** The state whose rows it holds, and when the table was last seen in it. */
  readonly source: SourceMark;
  readonly readAt: number;
  readonly refreshedAt: number;
}

export function copyLocation(warehouse: string, id: string): string {
  return `${warehouse}/${COPIES_FOLDER}/copy-${id}`;
}

export function warehouseOfCopy({ location }: Pick<CopyRow, "location">): string {
  return location.slice(0, location.lastIndexOf(`/${COPIES_FOLDER}/`));
}

export function publishedOf({ published }: Pick<CopyRow, "published">): Published | undefined {
  return published === null ? undefined : parseStored(published);
}

/** How long a snapshot stays once another has replaced it, for the queries that are still reading it. */
export function retentionOf({ maxAge }: Pick<CopySettingsRow, "maxAge">): number {
  return Math.min(Math.max(maxAge, 60), 600) * 1_000;
}

/** Undefined while the table's copies are off. */
export async function copySettingsOf(db: Database, tableId: string): Promise<CopySettingsRow | undefined> {
  return (await db.select().from(copySettings).where(eq(copySettings.tableId, tableId)))[0];
}

export async function findCopy(db: Database, id: string): Promise<CopyRow | undefined> {
  return (await db.select().from(copies).where(eq(copies.id, id)))[0];
}

/** A condition on `copies`. */
export function liveCopiesOf(tableId: string): SQL | undefined {
  return and(eq(copies.tableId, tableId), sql`not ${copies.isRetired}`);
}

/** A condition on `copies`. */
export function copiesIn(db: Database, catalogId: string, warehouse: string): SQL | undefined {
  const inCatalog = db.select({ id: objects.id }).from(objects).where(eq(objects.catalogId, catalogId));
  return and(inArray(copies.tableId, inCatalog), sql`starts_with(${copies.location}, ${copyLocation(warehouse, "")})`);
}

/** From now on they are not served, and the sweep deletes them. */
export async function retireCopies(db: Database, where: SQL | undefined): Promise<void> {
  await db.update(copies).set({ isRetired: true, dueAt: databaseNow }).where(where);
}

/** For a copy that is damaged. It is not served until it has been refreshed in full. */
export async function rebuildCopy(db: Database, { id, tableId, published }: CopyRow): Promise<void> {
  if (published === null) return;
  const isUnchanged = and(eq(copies.id, id), eq(copies.published, published));
  await db.update(copies).set({ published: null, dueAt: databaseNow }).where(isUnchanged);
  await markDue(db, tableId);
}

/** Has the sweep match these tables' copies with their readers again, also if it is doing so now. */
export async function requestSurvey(db: Database, where: SQL | undefined): Promise<void> {
  await db.update(copySettings).set({ surveyedIn: sql`gen_random_uuid()` }).where(where);
}
