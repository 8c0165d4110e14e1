import { pgTable, text } from "drizzle-orm/pg-core";
import { int53 } from "../columns.ts";

/** How far each reader of change events has come, as a position in the audit log. */
export const eventCursors = pgTable("event_cursors", {
  reader: text().primaryKey(),
  position: int53("position").notNull(),
});
