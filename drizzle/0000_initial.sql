CREATE TABLE "audit_entries" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"position" bigint,
	"share" text,
	"ordinal" bigint,
	"time" bigint NOT NULL,
	"actor" text NOT NULL,
	"operation" text NOT NULL,
	"outcome" text NOT NULL,
	"catalog" text,
	"resource_type" text,
	"resource_name" text,
	"request_id" text NOT NULL,
	"detail" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "audit_state" (
	"only" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"position" bigint DEFAULT 0 NOT NULL,
	CONSTRAINT "audit_state_only" CHECK ("audit_state"."only")
);
--> statement-breakpoint
CREATE TABLE "catalogs" (
	"id" uuid PRIMARY KEY NOT NULL,
	"description" text DEFAULT '""' NOT NULL,
	"warehouse" text NOT NULL,
	"allowed_locations" text DEFAULT '[]' NOT NULL,
	"default_table_options" text DEFAULT '{}' NOT NULL,
	"trash_retention_seconds" integer DEFAULT 604800 NOT NULL,
	"allow_metadata_writes" boolean DEFAULT false NOT NULL,
	"storage" text
);
--> statement-breakpoint
CREATE TABLE "grants" (
	"object_id" uuid NOT NULL,
	"scope" text NOT NULL,
	"principal" text COLLATE "C" NOT NULL,
	"access" text NOT NULL,
	"columns" text,
	"expires_at" bigint,
	CONSTRAINT "grants_key" PRIMARY KEY("object_id","scope","principal","access")
);
--> statement-breakpoint
CREATE TABLE "policies" (
	"table_id" uuid NOT NULL,
	"principal" text COLLATE "C" NOT NULL,
	"on_column" text COLLATE "C" NOT NULL,
	"rule" text NOT NULL,
	CONSTRAINT "policies_key" PRIMARY KEY("table_id","principal","on_column")
);
--> statement-breakpoint
CREATE TABLE "column_statistics" (
	"branch_id" uuid NOT NULL,
	"partition" text COLLATE "C",
	"on_column" text COLLATE "C" NOT NULL,
	"content" text NOT NULL,
	CONSTRAINT "column_statistics_key" UNIQUE("branch_id","partition","on_column")
);
--> statement-breakpoint
CREATE TABLE "finished_tasks" (
	"id" uuid PRIMARY KEY NOT NULL,
	"requester" text COLLATE "C" NOT NULL,
	"finished_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "granted_bundles" (
	"object_id" uuid NOT NULL,
	"principal" text COLLATE "C" NOT NULL,
	"bundle" text NOT NULL,
	"expires_at" bigint,
	"granted_at" bigint NOT NULL,
	"granted_by" text NOT NULL,
	CONSTRAINT "granted_bundles_key" PRIMARY KEY("object_id","principal","bundle")
);
--> statement-breakpoint
CREATE TABLE "locked_names" (
	"lock_id" bigint NOT NULL,
	"path" text COLLATE "C" NOT NULL,
	CONSTRAINT "locked_names_key" PRIMARY KEY("lock_id","path")
);
--> statement-breakpoint
CREATE TABLE "mask_bindings" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"table_id" uuid NOT NULL,
	"on_column" text COLLATE "C" NOT NULL,
	"function_id" uuid,
	CONSTRAINT "mask_bindings_column" UNIQUE("table_id","on_column")
);
--> statement-breakpoint
CREATE TABLE "name_locks" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"holder" text COLLATE "C" NOT NULL,
	"acquired" boolean NOT NULL,
	"expires_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "partition_attributes" (
	"branch_id" uuid NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"attributes" text NOT NULL,
	CONSTRAINT "partition_attributes_key" PRIMARY KEY("branch_id","name")
);
--> statement-breakpoint
CREATE TABLE "role_descriptions" (
	"role" text COLLATE "C" PRIMARY KEY NOT NULL,
	"content" text NOT NULL,
	"updated_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "table_versions" (
	"table_id" uuid NOT NULL,
	"version_id" bigint NOT NULL,
	"content" text NOT NULL,
	CONSTRAINT "table_versions_key" PRIMARY KEY("table_id","version_id")
);
--> statement-breakpoint
CREATE TABLE "labels" (
	"object_id" uuid NOT NULL,
	"field_id" integer NOT NULL,
	"key" text COLLATE "C" NOT NULL,
	"value" text NOT NULL,
	CONSTRAINT "labels_key" PRIMARY KEY("object_id","field_id","key")
);
--> statement-breakpoint
CREATE TABLE "locations" (
	"key" text COLLATE "C" PRIMARY KEY NOT NULL,
	"table_id" uuid NOT NULL,
	"partition" text COLLATE "C" DEFAULT '' NOT NULL
);
--> statement-breakpoint
CREATE TABLE "objects" (
	"id" uuid PRIMARY KEY NOT NULL,
	"catalog_id" uuid NOT NULL,
	"parent_id" uuid,
	"kind" text NOT NULL,
	"subtype" text DEFAULT '' NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"definition" text DEFAULT '{}' NOT NULL,
	"owner" text COLLATE "C" NOT NULL,
	"protected" boolean DEFAULT false NOT NULL,
	"created_at" bigint NOT NULL,
	"created_by" text NOT NULL,
	"updated_at" bigint NOT NULL,
	"updated_by" text NOT NULL,
	"dropped_at" bigint,
	"dropped_by" text,
	"purge_at" bigint,
	"purging" boolean DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE TABLE "access_keys" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"principal" text COLLATE "C" NOT NULL,
	"secret" text NOT NULL,
	"description" text DEFAULT 'null' NOT NULL,
	"created_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "memberships" (
	"role" text COLLATE "C" NOT NULL,
	"member" text COLLATE "C" NOT NULL,
	CONSTRAINT "memberships_role_member_pk" PRIMARY KEY("role","member")
);
--> statement-breakpoint
CREATE TABLE "principals" (
	"name" text COLLATE "C" PRIMARY KEY NOT NULL,
	"created_at" bigint NOT NULL,
	"created_by" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "secret_keys" (
	"fingerprint" text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE "tokens" (
	"id" uuid PRIMARY KEY NOT NULL,
	"principal" text COLLATE "C" NOT NULL,
	"hash" text NOT NULL,
	"description" text DEFAULT 'null' NOT NULL,
	"created_at" bigint NOT NULL,
	"expires_at" bigint,
	CONSTRAINT "tokens_hash_unique" UNIQUE("hash")
);
--> statement-breakpoint
CREATE TABLE "server_state" (
	"only" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"epoch" uuid DEFAULT gen_random_uuid() NOT NULL,
	"checked_in" text DEFAULT '' NOT NULL,
	CONSTRAINT "server_state_only" CHECK ("server_state"."only")
);
--> statement-breakpoint
CREATE TABLE "branches" (
	"id" uuid PRIMARY KEY NOT NULL,
	"table_id" uuid NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"schema_id" bigint NOT NULL,
	"definition" text NOT NULL,
	"highest_field_id" integer NOT NULL,
	"schema_time" bigint NOT NULL,
	"head_id" bigint DEFAULT 0 NOT NULL,
	"head_uuid" text,
	"head" text,
	"figures" text DEFAULT 'known' NOT NULL,
	"record_count" numeric DEFAULT 0 NOT NULL,
	"file_size_in_bytes" numeric DEFAULT 0 NOT NULL,
	"file_count" numeric DEFAULT 0 NOT NULL,
	"last_file_creation_time" bigint DEFAULT 0 NOT NULL,
	"rewound_to" bigint DEFAULT 0 NOT NULL,
	"rewound_from" bigint DEFAULT 0 NOT NULL,
	"rewinds" integer DEFAULT 0 NOT NULL,
	"lock_user" text,
	"lock_until" bigint,
	CONSTRAINT "branches_name" UNIQUE("table_id","name")
);
--> statement-breakpoint
CREATE TABLE "partitions" (
	"branch_id" uuid NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"spec" text NOT NULL,
	"record_count" numeric NOT NULL,
	"file_size_in_bytes" numeric NOT NULL,
	"file_count" numeric NOT NULL,
	"last_file_creation_time" bigint NOT NULL,
	"total_buckets" integer NOT NULL,
	"done" boolean DEFAULT false NOT NULL,
	"options" text,
	"created_at" bigint NOT NULL,
	"created_by" text NOT NULL,
	"updated_at" bigint NOT NULL,
	"updated_by" text NOT NULL,
	CONSTRAINT "partitions_key" PRIMARY KEY("branch_id","name")
);
--> statement-breakpoint
CREATE TABLE "receipts" (
	"branch_id" uuid NOT NULL,
	"snapshot_id" bigint NOT NULL,
	"fingerprint" text NOT NULL,
	"base" text NOT NULL,
	"state" text NOT NULL,
	"undo" jsonb,
	"created_at" bigint NOT NULL,
	"review_at" bigint NOT NULL,
	CONSTRAINT "receipts_key" PRIMARY KEY("branch_id","snapshot_id","fingerprint","base")
);
--> statement-breakpoint
CREATE TABLE "tables" (
	"id" uuid PRIMARY KEY NOT NULL,
	"location" text NOT NULL,
	"external" boolean NOT NULL,
	"version" bigint DEFAULT 0 NOT NULL,
	"holder" uuid,
	"lease_until" bigint,
	"intent_kind" text,
	"intent" text,
	"steps_done" integer DEFAULT 0 NOT NULL,
	"shared" boolean DEFAULT false NOT NULL,
	"strays_until" bigint
);
--> statement-breakpoint
ALTER TABLE "catalogs" ADD CONSTRAINT "catalogs_id_objects_id_fk" FOREIGN KEY ("id") REFERENCES "public"."objects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "grants" ADD CONSTRAINT "grants_object_id_objects_id_fk" FOREIGN KEY ("object_id") REFERENCES "public"."objects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "grants" ADD CONSTRAINT "grants_principal_principals_name_fk" FOREIGN KEY ("principal") REFERENCES "public"."principals"("name") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "policies" ADD CONSTRAINT "policies_table_id_objects_id_fk" FOREIGN KEY ("table_id") REFERENCES "public"."objects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "policies" ADD CONSTRAINT "policies_principal_principals_name_fk" FOREIGN KEY ("principal") REFERENCES "public"."principals"("name") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "column_statistics" ADD CONSTRAINT "column_statistics_branch_id_branches_id_fk" FOREIGN KEY ("branch_id") REFERENCES "public"."branches"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "column_statistics" ADD CONSTRAINT "column_statistics_partition" FOREIGN KEY ("branch_id","partition") REFERENCES "public"."partitions"("branch_id","name") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "finished_tasks" ADD CONSTRAINT "finished_tasks_requester_principals_name_fk" FOREIGN KEY ("requester") REFERENCES "public"."principals"("name") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "granted_bundles" ADD CONSTRAINT "granted_bundles_object_id_objects_id_fk" FOREIGN KEY ("object_id") REFERENCES "public"."objects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "granted_bundles" ADD CONSTRAINT "granted_bundles_principal_principals_name_fk" FOREIGN KEY ("principal") REFERENCES "public"."principals"("name") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "locked_names" ADD CONSTRAINT "locked_names_lock_id_name_locks_id_fk" FOREIGN KEY ("lock_id") REFERENCES "public"."name_locks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mask_bindings" ADD CONSTRAINT "mask_bindings_table_id_objects_id_fk" FOREIGN KEY ("table_id") REFERENCES "public"."objects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mask_bindings" ADD CONSTRAINT "mask_bindings_function_id_objects_id_fk" FOREIGN KEY ("function_id") REFERENCES "public"."objects"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "name_locks" ADD CONSTRAINT "name_locks_holder_principals_name_fk" FOREIGN KEY ("holder") REFERENCES "public"."principals"("name") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "partition_attributes" ADD CONSTRAINT "partition_attributes_partition" FOREIGN KEY ("branch_id","name") REFERENCES "public"."partitions"("branch_id","name") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "role_descriptions" ADD CONSTRAINT "role_descriptions_role_principals_name_fk" FOREIGN KEY ("role") REFERENCES "public"."principals"("name") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "table_versions" ADD CONSTRAINT "table_versions_table_id_objects_id_fk" FOREIGN KEY ("table_id") REFERENCES "public"."objects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "labels" ADD CONSTRAINT "labels_object_id_objects_id_fk" FOREIGN KEY ("object_id") REFERENCES "public"."objects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "locations" ADD CONSTRAINT "locations_table_id_objects_id_fk" FOREIGN KEY ("table_id") REFERENCES "public"."objects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "objects" ADD CONSTRAINT "objects_parent_id_objects_id_fk" FOREIGN KEY ("parent_id") REFERENCES "public"."objects"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "objects" ADD CONSTRAINT "objects_owner_principals_name_fk" FOREIGN KEY ("owner") REFERENCES "public"."principals"("name") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "access_keys" ADD CONSTRAINT "access_keys_principal_principals_name_fk" FOREIGN KEY ("principal") REFERENCES "public"."principals"("name") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_role_principals_name_fk" FOREIGN KEY ("role") REFERENCES "public"."principals"("name") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_member_principals_name_fk" FOREIGN KEY ("member") REFERENCES "public"."principals"("name") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tokens" ADD CONSTRAINT "tokens_principal_principals_name_fk" FOREIGN KEY ("principal") REFERENCES "public"."principals"("name") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "branches" ADD CONSTRAINT "branches_table_id_objects_id_fk" FOREIGN KEY ("table_id") REFERENCES "public"."objects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "partitions" ADD CONSTRAINT "partitions_branch_id_branches_id_fk" FOREIGN KEY ("branch_id") REFERENCES "public"."branches"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "receipts" ADD CONSTRAINT "receipts_branch_id_branches_id_fk" FOREIGN KEY ("branch_id") REFERENCES "public"."branches"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tables" ADD CONSTRAINT "tables_id_objects_id_fk" FOREIGN KEY ("id") REFERENCES "public"."objects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "audit_position" ON "audit_entries" USING btree ("position") WHERE "audit_entries"."position" is not null;--> statement-breakpoint
CREATE INDEX "audit_unplaced" ON "audit_entries" USING btree ("id") WHERE "audit_entries"."position" is null;--> statement-breakpoint
CREATE INDEX "audit_share" ON "audit_entries" USING btree ("share","ordinal") WHERE "audit_entries"."share" is not null;--> statement-breakpoint
CREATE INDEX "grants_principal" ON "grants" USING btree ("principal","object_id");--> statement-breakpoint
CREATE INDEX "policies_principal" ON "policies" USING btree ("principal");--> statement-breakpoint
CREATE INDEX "finished_tasks_age" ON "finished_tasks" USING btree ("finished_at");--> statement-breakpoint
CREATE INDEX "locked_names_path" ON "locked_names" USING btree ("path");--> statement-breakpoint
CREATE INDEX "mask_bindings_function" ON "mask_bindings" USING btree ("function_id");--> statement-breakpoint
CREATE UNIQUE INDEX "locations_table" ON "locations" USING btree ("table_id","partition");--> statement-breakpoint
CREATE UNIQUE INDEX "objects_name" ON "objects" USING btree ("parent_id","kind","name") WHERE "objects"."dropped_at" is null;--> statement-breakpoint
CREATE UNIQUE INDEX "objects_catalog_name" ON "objects" USING btree ("name") WHERE "objects"."parent_id" is null;--> statement-breakpoint
CREATE INDEX "objects_parent" ON "objects" USING btree ("parent_id","kind","name");--> statement-breakpoint
CREATE INDEX "objects_owner" ON "objects" USING btree ("owner","parent_id");--> statement-breakpoint
CREATE INDEX "objects_trash" ON "objects" USING btree ("purge_at") WHERE "objects"."dropped_at" is not null;--> statement-breakpoint
CREATE INDEX "access_keys_principal" ON "access_keys" USING btree ("principal");--> statement-breakpoint
CREATE INDEX "memberships_member" ON "memberships" USING btree ("member");--> statement-breakpoint
CREATE INDEX "tokens_principal" ON "tokens" USING btree ("principal");--> statement-breakpoint
CREATE INDEX "receipts_review" ON "receipts" USING btree ("review_at");--> statement-breakpoint
CREATE INDEX "tables_unsettled" ON "tables" USING btree ("id") WHERE "tables"."holder" is not null or "tables"."strays_until" is not null;