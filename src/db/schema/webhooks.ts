import { sql } from "drizzle-orm";
import { index, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { int53, sortableText } from "../columns.ts";

// All times here are on the database's clock.

export const webhooks = pgTable("webhooks", {
  id: uuid().primaryKey(),
  name: sortableText().notNull().unique(),
  url: text().notNull(),
  /** JSON: which events it gets. */
  filter: text().notNull(),
  /** JSON, encrypted: the signing secret, and the bearer token if there is one. Null once its key has been lost. */
  secrets: text(),
  /** Why nothing is sent. Events are still queued. */
  stopped: text({ enum: ["paused", "gone", "copied"] }),
  /** The position in the audit log up to which its events have been queued. The log keeps what lies beyond. */
  position: int53("position").notNull(),
  /** The number of its newest delivery. */
  queued: int53("queued").notNull().default(0),
  /** How many of its deliveries are pending. Whatever changes those locks this row first. */
  pending: int53("pending").notNull().default(0),
  /** Set while a replica sends for it, until `busyUntil`. It fences that replica's statements. */
  holder: uuid(),
  /** The end of the holder's lease. Without a holder, the end of a rest that a failing receiver is given. */
  busyUntil: int53("busy_until").notNull().default(0),
  /** How many rests in a row it has had. */
  rests: integer().notNull().default(0),
  /** How many deliveries were given up, and the time of the oldest of their events. A replay from then clears both. */
  expired: int53("expired").notNull().default(0),
  expiredSince: int53("expired_since"),
  updatedAt: int53("updated_at").notNull(),
  updatedBy: text("updated_by").notNull(),
});

export type WebhookRow = typeof webhooks.$inferSelect;

const webhookReference = () =>
  uuid("webhook_id")
    .notNull()
    .references(() => webhooks.id, { onDelete: "cascade" });

/** One event for one webhook: first its place in the queue, and then its entry in the delivery log. */
export const deliveries = pgTable(
  "webhook_deliveries",
  {
    webhookId: webhookReference(),
    /** Counts up for each webhook, in the order of queueing. */
    number: int53("number").notNull(),
    /** What the event is about. No foreign key, since a drop is still delivered after the purge. */
    objectId: uuid("object_id").notNull(),
    eventId: text("event_id").notNull(),
    eventTime: int53("event_time").notNull(),
    /** The event as it is sent, so that it outlasts its entry in the audit log. */
    body: text().notNull(),
    state: text({ enum: ["pending", "delivered", "skipped"] })
      .notNull()
      .default("pending"),
    queuedAt: int53("queued_at").notNull(),
    attempts: integer().notNull().default(0),
    /** JSON list: the latest attempts, newest first. */
    log: text().notNull().default("[]"),
  },
  (t) => [
    primaryKey({ name: "webhook_deliveries_key", columns: [t.webhookId, t.number] }),
    index("webhook_deliveries_state").on(t.webhookId, t.state, t.number),
    index("webhook_deliveries_queue").on(t.webhookId, t.objectId, t.number).where(sql`${t.state} = 'pending'`),
    index("webhook_deliveries_failing")
      .on(t.webhookId, t.number)
      .where(sql`${t.state} = 'pending' and ${t.attempts} > 0`),
  ],
);

export type DeliveryRow = typeof deliveries.$inferSelect;

/** An object that has pending deliveries. They are sent one at a time, and a failure holds up only those behind it. */
export const deliveryQueues = pgTable(
  "webhook_queues",
  {
    webhookId: webhookReference(),
    objectId: uuid("object_id").notNull(),
    nextAt: int53("next_at").notNull(),
  },
  (t) => [
    primaryKey({ name: "webhook_queues_key", columns: [t.webhookId, t.objectId] }),
    index("webhook_queues_next").on(t.webhookId, t.nextAt),
  ],
);
