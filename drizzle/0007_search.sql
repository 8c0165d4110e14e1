CREATE TABLE "search_entries" (
	"object_id" uuid PRIMARY KEY NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"columns" text COLLATE "C" NOT NULL,
	"labels" text COLLATE "C" NOT NULL,
	"comments" text COLLATE "C" NOT NULL,
	"grams" "tsvector" NOT NULL
);
--> statement-breakpoint
ALTER TABLE "search_entries" ADD CONSTRAINT "search_entries_object_id_objects_id_fk" FOREIGN KEY ("object_id") REFERENCES "public"."objects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "search_grams" ON "search_entries" USING gin ("grams") WITH (gin_pending_list_limit=64);