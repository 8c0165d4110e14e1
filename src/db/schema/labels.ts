import { integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { sortableText } from "../columns.ts";
import { objectReference } from "./objects.ts";

/** The `fieldId` of a label on the object itself. */
export const WHOLE_OBJECT = -1;

export const labels = pgTable(
  "labels",
  {
    objectId: objectReference("object_id"),
    /** A column's id in the schema of the table's main branch. */
    fieldId: integer("field_id").notNull(),
    key: sortableText().notNull(),
    /** JSON string. */
    value: text().notNull(),
  },
  (t) => [primaryKey({ name: "labels_key", columns: [t.objectId, t.fieldId, t.key] })],
);
