CREATE TABLE "copies" (
	"id" uuid PRIMARY KEY NOT NULL,
	"table_id" uuid NOT NULL,
	"key" text NOT NULL,
	"rules" text NOT NULL,
	"basis" text NOT NULL,
	"location" text NOT NULL,
	"published" text,
	"plan" text,
	"has_asked_rules" boolean DEFAULT false NOT NULL,
	"staged" text,
	"failures" integer DEFAULT 0 NOT NULL,
	"cause" text,
	"rest_until" bigint DEFAULT 0 NOT NULL,
	"sweep_at" bigint,
	"due_at" bigint,
	"claimed_until" bigint,
	"is_retired" boolean DEFAULT false NOT NULL,
	"created_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "copy_settings" (
	"table_id" uuid PRIMARY KEY NOT NULL,
	"max_age" integer NOT NULL,
	"engine_id" uuid NOT NULL,
	"surveyed_in" uuid,
	"surveyed_at" bigint DEFAULT 0 NOT NULL
);
--> statement-breakpoint
DROP INDEX "jobs_running";--> statement-breakpoint
DROP INDEX "jobs_open";--> statement-breakpoint
ALTER TABLE "jobs" ADD COLUMN "copy_id" uuid;--> statement-breakpoint
ALTER TABLE "copies" ADD CONSTRAINT "copies_table_id_objects_id_fk" FOREIGN KEY ("table_id") REFERENCES "public"."objects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "copy_settings" ADD CONSTRAINT "copy_settings_table_id_objects_id_fk" FOREIGN KEY ("table_id") REFERENCES "public"."objects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "copy_settings" ADD CONSTRAINT "copy_settings_engine_id_engines_id_fk" FOREIGN KEY ("engine_id") REFERENCES "public"."engines"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "copies_key" ON "copies" USING btree ("table_id","key") WHERE not "copies"."is_retired";--> statement-breakpoint
CREATE INDEX "copies_table" ON "copies" USING btree ("table_id");--> statement-breakpoint
CREATE INDEX "copies_due" ON "copies" USING btree ("due_at") WHERE "copies"."due_at" is not null;--> statement-breakpoint
CREATE INDEX "copy_settings_surveyed" ON "copy_settings" USING btree ("surveyed_in");--> statement-breakpoint
CREATE UNIQUE INDEX "jobs_running" ON "jobs" USING btree ("table_id",coalesce("copy_id", "table_id")) WHERE "jobs"."state" = 'running';--> statement-breakpoint
CREATE UNIQUE INDEX "jobs_open" ON "jobs" USING btree ("branch_id","task",coalesce("copy_id", "branch_id")) WHERE "jobs"."state" in ('queued', 'running');