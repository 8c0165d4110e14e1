ALTER TABLE "access_keys" ADD COLUMN "trusted" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "principals" ADD COLUMN "privileges" text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE "principals" ADD COLUMN "disabled" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "principals" ADD COLUMN "groups" text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE "principals" ADD COLUMN "groups_seen_at" bigint;--> statement-breakpoint
ALTER TABLE "tokens" ADD COLUMN "trusted" boolean DEFAULT false NOT NULL;