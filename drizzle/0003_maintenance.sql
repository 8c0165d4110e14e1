CREATE TABLE "engines" (
	"id" uuid PRIMARY KEY NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"kind" text NOT NULL,
	"url" text NOT NULL,
	"token" text,
	"catalog_uri" text NOT NULL,
	"max_jobs" integer NOT NULL,
	"updated_at" bigint NOT NULL,
	"updated_by" text NOT NULL,
	CONSTRAINT "engines_name_unique" UNIQUE("name")
);
--> statement-breakpoint
CREATE TABLE "event_cursors" (
	"reader" text PRIMARY KEY NOT NULL,
	"position" bigint NOT NULL,
	"resync_after" text
);
--> statement-breakpoint
CREATE TABLE "health" (
	"branch_id" uuid PRIMARY KEY NOT NULL,
	"table_id" uuid NOT NULL,
	"database_id" uuid NOT NULL,
	"catalog_id" uuid NOT NULL,
	"status" text DEFAULT 'unknown' NOT NULL,
	"rank" integer DEFAULT 1 NOT NULL,
	"findings" text DEFAULT '[]' NOT NULL,
	"kinds" text DEFAULT '["notChecked"]' NOT NULL,
	"needs" text DEFAULT '[]' NOT NULL,
	"rhythm" text,
	"checked_at" bigint,
	"due_at" bigint,
	"changed" boolean DEFAULT false NOT NULL,
	"suspect" boolean DEFAULT false NOT NULL,
	"thorough_at" bigint,
	"retries" integer DEFAULT 0 NOT NULL,
	"claimed_until" bigint,
	"queue_at" bigint,
	"policy_id" uuid,
	"turn" bigint
);
--> statement-breakpoint
CREATE TABLE "job_tokens" (
	"hash" text PRIMARY KEY NOT NULL,
	"job_id" uuid,
	"binding" text,
	"expires_at" bigint NOT NULL,
	CONSTRAINT "job_tokens_job_id_unique" UNIQUE("job_id")
);
--> statement-breakpoint
CREATE TABLE "jobs" (
	"id" uuid PRIMARY KEY NOT NULL,
	"catalog_id" uuid NOT NULL,
	"table_id" uuid NOT NULL,
	"branch_id" uuid NOT NULL,
	"branch" text NOT NULL,
	"task" text NOT NULL,
	"engine_id" uuid,
	"policy_id" uuid,
	"requested_by" text NOT NULL,
	"state" text DEFAULT 'queued' NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"next_at" bigint,
	"holder" uuid,
	"deployment" uuid,
	"handle" text,
	"may_run_until" bigint,
	"run" text,
	"is_opening" boolean DEFAULT false NOT NULL,
	"cancelled_by" text,
	"expires_below" bigint,
	"cause" text,
	"summary" text,
	"before" text,
	"after" text,
	"created_at" bigint NOT NULL,
	"started_at" bigint,
	"ended_at" bigint
);
--> statement-breakpoint
CREATE TABLE "maintenance_policies" (
	"object_id" uuid PRIMARY KEY NOT NULL,
	"engine_id" uuid,
	"tasks" text NOT NULL,
	"window" text,
	"max_jobs" integer NOT NULL,
	"orphan_days" integer NOT NULL,
	"updated_at" bigint NOT NULL,
	"updated_by" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "audit_entries" ADD COLUMN "event" text;--> statement-breakpoint
ALTER TABLE "audit_entries" ADD COLUMN "branch_id" uuid;--> statement-breakpoint
ALTER TABLE "audit_state" ADD COLUMN "pruned_through" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "warehouses" ADD COLUMN "outage" text;--> statement-breakpoint
ALTER TABLE "health" ADD CONSTRAINT "health_branch_id_branches_id_fk" FOREIGN KEY ("branch_id") REFERENCES "public"."branches"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "health" ADD CONSTRAINT "health_table_id_objects_id_fk" FOREIGN KEY ("table_id") REFERENCES "public"."objects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "job_tokens" ADD CONSTRAINT "job_tokens_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "jobs" ADD CONSTRAINT "jobs_table_id_objects_id_fk" FOREIGN KEY ("table_id") REFERENCES "public"."objects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "jobs" ADD CONSTRAINT "jobs_engine_id_engines_id_fk" FOREIGN KEY ("engine_id") REFERENCES "public"."engines"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "maintenance_policies" ADD CONSTRAINT "maintenance_policies_object_id_objects_id_fk" FOREIGN KEY ("object_id") REFERENCES "public"."objects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "maintenance_policies" ADD CONSTRAINT "maintenance_policies_engine_id_engines_id_fk" FOREIGN KEY ("engine_id") REFERENCES "public"."engines"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "health_table" ON "health" USING btree ("table_id");--> statement-breakpoint
CREATE INDEX "health_worst" ON "health" USING btree ("catalog_id","rank","branch_id") WHERE "health"."rank" > 0;--> statement-breakpoint
CREATE INDEX "health_database" ON "health" USING btree ("database_id","rank","branch_id");--> statement-breakpoint
CREATE INDEX "health_due" ON "health" USING btree ("changed","due_at") WHERE "health"."due_at" is not null;--> statement-breakpoint
CREATE INDEX "health_queue" ON "health" USING btree ("queue_at") WHERE "health"."queue_at" is not null;--> statement-breakpoint
CREATE INDEX "health_turn" ON "health" USING btree ("policy_id","turn","branch_id") WHERE "health"."policy_id" is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "jobs_running" ON "jobs" USING btree ("table_id") WHERE "jobs"."state" = 'running';--> statement-breakpoint
CREATE UNIQUE INDEX "jobs_open" ON "jobs" USING btree ("branch_id","task") WHERE "jobs"."state" in ('queued', 'running');--> statement-breakpoint
CREATE INDEX "jobs_next" ON "jobs" USING btree ("next_at") WHERE "jobs"."next_at" is not null;--> statement-breakpoint
CREATE INDEX "jobs_table" ON "jobs" USING btree ("table_id","created_at");--> statement-breakpoint
CREATE INDEX "jobs_catalog" ON "jobs" USING btree ("catalog_id","created_at","id");--> statement-breakpoint
CREATE INDEX "jobs_ended" ON "jobs" USING btree ("ended_at") WHERE "jobs"."ended_at" is not null;--> statement-breakpoint
CREATE INDEX "jobs_ageing" ON "jobs" USING btree ("ended_at") WHERE "jobs"."task" <> 'removeOrphans' or "jobs"."state" <> 'succeeded';