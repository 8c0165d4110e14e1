import { integer, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { int53 } from "../columns.ts";
import { engines } from "./engines.ts";
import { objectReference } from "./objects.ts";

/** On a catalog, a database or a table. The nearest one applies, whole. */
export const maintenancePolicies = pgTable("maintenance_policies", {
  objectId: objectReference("object_id").primaryKey(),
  engineId: uuid("engine_id").references(() => engines.id),
  /** JSON list. */
  tasks: text().notNull(),
  /** JSON object. */
  window: text(),
  maxJobs: integer("max_jobs").notNull(),
  orphanDays: integer("orphan_days").notNull(),
  updatedAt: int53("updated_at").notNull(),
  updatedBy: text("updated_by").notNull(),
});
