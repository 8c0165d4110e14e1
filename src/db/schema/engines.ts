import { integer, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { EngineKind } from "../../generated/types.ts";
import { int53, sortableText } from "../columns.ts";

export const engines = pgTable("engines", {
  id: uuid().primaryKey(),
  name: sortableText().notNull().unique(),
  kind: text().$type<EngineKind>().notNull(),
  url: text().notNull(),
  /** Encrypted. */
  token: text(),
  /** This server's address, as the engine reaches it. */
  catalogUri: text("catalog_uri").notNull(),
  maxJobs: integer("max_jobs").notNull(),
  updatedAt: int53("updated_at").notNull(),
  updatedBy: text("updated_by").notNull(),
});

export type EngineRow = typeof engines.$inferSelect;
