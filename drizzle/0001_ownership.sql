CREATE TABLE "warehouses" (
	"catalog_id" uuid NOT NULL,
	"location" text NOT NULL,
	"mark" text DEFAULT 'due' NOT NULL,
	"taken_over" boolean DEFAULT false NOT NULL,
	CONSTRAINT "warehouses_key" PRIMARY KEY("catalog_id","location")
);
--> statement-breakpoint
CREATE TABLE "drops" (
	"table_id" uuid PRIMARY KEY NOT NULL,
	"id" text NOT NULL,
	"mark" text DEFAULT 'due' NOT NULL,
	"writing_until" bigint DEFAULT 0 NOT NULL,
	"discarded_id" bigint DEFAULT 0 NOT NULL
);
--> statement-breakpoint
ALTER TABLE "objects" ADD COLUMN "purge_blocker" text;--> statement-breakpoint
ALTER TABLE "server_state" ADD COLUMN "deployment" uuid DEFAULT gen_random_uuid() NOT NULL;--> statement-breakpoint
ALTER TABLE "server_state" ADD COLUMN "database_files" text;--> statement-breakpoint
ALTER TABLE "server_state" ADD COLUMN "data_directory" text;--> statement-breakpoint
ALTER TABLE "server_state" ADD COLUMN "data_directory_id" text;--> statement-breakpoint
ALTER TABLE "server_state" ADD COLUMN "heartbeat" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "server_state" ADD COLUMN "heartbeat_token" uuid DEFAULT gen_random_uuid() NOT NULL;--> statement-breakpoint
ALTER TABLE "server_state" ADD COLUMN "next_heartbeat_token" uuid DEFAULT gen_random_uuid() NOT NULL;--> statement-breakpoint
ALTER TABLE "server_state" ADD COLUMN "heartbeat_due" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "server_state" ADD COLUMN "heartbeat_server" text;--> statement-breakpoint
ALTER TABLE "tables" ADD COLUMN "last_change" uuid;--> statement-breakpoint
ALTER TABLE "tables" ADD COLUMN "pins_due" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "tables" ADD COLUMN "former_location" text;--> statement-breakpoint
ALTER TABLE "warehouses" ADD CONSTRAINT "warehouses_catalog_id_objects_id_fk" FOREIGN KEY ("catalog_id") REFERENCES "public"."objects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "drops" ADD CONSTRAINT "drops_table_id_objects_id_fk" FOREIGN KEY ("table_id") REFERENCES "public"."objects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "drops_due" ON "drops" USING btree ("table_id") WHERE "drops"."mark" = 'due';--> statement-breakpoint
CREATE INDEX "tables_pins_due" ON "tables" USING btree ("id") WHERE "tables"."pins_due";--> statement-breakpoint
-- A managed table lies at WAREHOUSE/DATABASE.db/TABLE, whether it was created or imported.
INSERT INTO "warehouses" ("catalog_id", "location")
SELECT "id", "warehouse" FROM "catalogs"
UNION
SELECT o."catalog_id", regexp_replace(t."location", '/[^/]+/[^/]+$', '')
FROM "tables" t JOIN "objects" o ON o."id" = t."id" WHERE NOT t."external";--> statement-breakpoint
-- The drop's time names it, so that a backup which is migrated later agrees with the database that it came from.
INSERT INTO "drops" ("table_id", "id")
SELECT t."id", coalesce(o."dropped_at", d."dropped_at")::text
FROM "tables" t JOIN "objects" o ON o."id" = t."id" JOIN "objects" d ON d."id" = o."parent_id"
WHERE NOT t."external" AND coalesce(o."dropped_at", d."dropped_at") IS NOT NULL;--> statement-breakpoint
UPDATE "tables" SET "pins_due" = true WHERE "id" IN (SELECT "table_id" FROM "branches" WHERE "name" <> 'main');
