import { pgTable, text } from "drizzle-orm/pg-core";
import { int53 } from "../columns.ts";

/** What happened to an object, whichever protocol asked for it. */
export type ChangeType =
  | "created"
  /** Its definition, or whatever else no other type covers: tags, consumers, partitions, labels, access. */
  | "altered"
  /** It may be in another database now. */
  | "renamed"
  /** These three stand for a database's members too. */
  | "dropped"
  | "restored"
  | "purged"
  | "committed"
  /** A head moved other than by a commit: by a rollback, a fast-forward, a truncation, or to follow storage. */
  | "headMoved"
  | "branchesChanged"
  | "statisticsComputed"
  /** Of a catalog: a warehouse was moved or taken over, or the storage settings changed. */
  | "storageChanged";

/** How far each reader of change events has come, as a position in the audit log. */
export const eventCursors = pgTable("event_cursors", {
  reader: text().primaryKey(),
  position: int53("position").notNull(),
  /** Set while the reader makes up for events that it has missed: the last key of its scan so far. */
  resyncAfter: text("resync_after"),
});
