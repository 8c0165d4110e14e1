CREATE TABLE "webhook_deliveries" (
	"webhook_id" uuid NOT NULL,
	"number" bigint NOT NULL,
	"object_id" uuid NOT NULL,
	"event_id" text NOT NULL,
	"event_time" bigint NOT NULL,
	"body" text NOT NULL,
	"state" text DEFAULT 'pending' NOT NULL,
	"queued_at" bigint NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"log" text DEFAULT '[]' NOT NULL,
	CONSTRAINT "webhook_deliveries_key" PRIMARY KEY("webhook_id","number")
);
--> statement-breakpoint
CREATE TABLE "webhook_queues" (
	"webhook_id" uuid NOT NULL,
	"object_id" uuid NOT NULL,
	"next_at" bigint NOT NULL,
	CONSTRAINT "webhook_queues_key" PRIMARY KEY("webhook_id","object_id")
);
--> statement-breakpoint
CREATE TABLE "webhooks" (
	"id" uuid PRIMARY KEY NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"url" text NOT NULL,
	"filter" text NOT NULL,
	"secrets" text,
	"stopped" text,
	"position" bigint NOT NULL,
	"queued" bigint DEFAULT 0 NOT NULL,
	"pending" bigint DEFAULT 0 NOT NULL,
	"holder" uuid,
	"busy_until" bigint DEFAULT 0 NOT NULL,
	"rests" integer DEFAULT 0 NOT NULL,
	"expired" bigint DEFAULT 0 NOT NULL,
	"expired_since" bigint,
	"updated_at" bigint NOT NULL,
	"updated_by" text NOT NULL,
	CONSTRAINT "webhooks_name_unique" UNIQUE("name")
);
--> statement-breakpoint
ALTER TABLE "audit_entries" ADD COLUMN "feed_type" text;--> statement-breakpoint
ALTER TABLE "audit_entries" ADD COLUMN "feed_database" text;--> statement-breakpoint
ALTER TABLE "audit_entries" ADD COLUMN "feed_name" text;--> statement-breakpoint
ALTER TABLE "audit_entries" ADD COLUMN "feed_data" text;--> statement-breakpoint
ALTER TABLE "audit_entries" ADD COLUMN "feed_readers" text[];--> statement-breakpoint
ALTER TABLE "health" ADD COLUMN "announced" text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE "webhook_deliveries" ADD CONSTRAINT "webhook_deliveries_webhook_id_webhooks_id_fk" FOREIGN KEY ("webhook_id") REFERENCES "public"."webhooks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "webhook_queues" ADD CONSTRAINT "webhook_queues_webhook_id_webhooks_id_fk" FOREIGN KEY ("webhook_id") REFERENCES "public"."webhooks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "webhook_deliveries_state" ON "webhook_deliveries" USING btree ("webhook_id","state","number");--> statement-breakpoint
CREATE INDEX "webhook_deliveries_queue" ON "webhook_deliveries" USING btree ("webhook_id","object_id","number") WHERE "webhook_deliveries"."state" = 'pending';--> statement-breakpoint
CREATE INDEX "webhook_deliveries_failing" ON "webhook_deliveries" USING btree ("webhook_id","number") WHERE "webhook_deliveries"."state" = 'pending' and "webhook_deliveries"."attempts" > 0;--> statement-breakpoint
CREATE INDEX "webhook_queues_next" ON "webhook_queues" USING btree ("webhook_id","next_at");--> statement-breakpoint
CREATE INDEX "audit_feed" ON "audit_entries" USING btree ("object_id","position") WHERE "audit_entries"."feed_type" is not null and "audit_entries"."position" is not null;