ALTER TABLE "audit_entries" ADD COLUMN "object_id" uuid;--> statement-breakpoint
ALTER TABLE "audit_entries" ADD COLUMN "members" jsonb;--> statement-breakpoint
ALTER TABLE "access_keys" ADD COLUMN "trusted" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "principals" ADD COLUMN "privileges" text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE "principals" ADD COLUMN "disabled" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "principals" ADD COLUMN "groups" text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE "principals" ADD COLUMN "groups_seen_at" bigint;--> statement-breakpoint
ALTER TABLE "tokens" ADD COLUMN "trusted" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "server_state" ADD COLUMN "revocations" text DEFAULT '' NOT NULL;--> statement-breakpoint
CREATE INDEX "audit_names" ON "audit_entries" USING btree ("resource_name") WHERE "audit_entries"."object_id" is not null and "audit_entries"."operation" <> 'commitTable';--> statement-breakpoint
CREATE INDEX "audit_members" ON "audit_entries" USING btree ("id") WHERE "audit_entries"."members" is not null;
--> statement-breakpoint
-- Earlier entries name their object and do not identify it. This follows each name back from the present, through the
-- renames, drops and restores that the log still holds. A stay is the run of entries in which an object bore a name.
CREATE TABLE audit_stays (
  catalog text, kind text, name text COLLATE "C", object_id uuid, since bigint DEFAULT 0, until bigint
);
--> statement-breakpoint
CREATE INDEX ON audit_stays (catalog, name);
--> statement-breakpoint
CREATE INDEX ON audit_stays (object_id);
--> statement-breakpoint
CREATE VIEW audit_named AS
SELECT id, time, operation, outcome, catalog, detail, kind,
  CASE WHEN kind = 'TABLE' THEN regexp_replace(resource_name, '\$branch_[^$]+$', '') ELSE resource_name END
    COLLATE "C" AS name,
  substring(detail FROM '^\{"id":"([0-9a-f-]{36})"')::uuid AS given_id
FROM (
  SELECT *, CASE resource_type WHEN 'COLUMN' THEN 'TABLE' WHEN 'DATABASE_ALL' THEN 'DATABASE' ELSE resource_type END AS kind
  FROM audit_entries
) entry
WHERE kind IN ('DATABASE', 'TABLE', 'VIEW', 'FUNCTION') AND catalog IS NOT NULL;
--> statement-breakpoint
CREATE TABLE audit_events AS
SELECT * FROM (
  SELECT id, time, catalog, kind, name, given_id,
    CASE WHEN detail LIKE '{"to":"%' THEN (detail::json ->> 'to') END COLLATE "C" AS new_name,
    CASE
      WHEN operation = 'restoreFromTrash' THEN 'restore'
      WHEN operation IN ('purgeFromTrash', 'deleteTableFiles', 'acceptLoss') AND given_id IS NOT NULL THEN 'purge'
      WHEN detail LIKE '{"to":"%' THEN 'rename'
      WHEN given_id IS NOT NULL AND detail NOT LIKE '%"location"%' THEN 'drop'
      WHEN given_id IS NOT NULL OR kind <> 'TABLE' AND operation ILIKE '%create%' THEN 'create'
      WHEN id IN (SELECT min(id) FROM audit_named WHERE outcome <> 'refused' GROUP BY catalog, kind, name) THEN 'first'
    END AS what
  FROM audit_named WHERE outcome <> 'refused'
) entry WHERE what IS NOT NULL;
--> statement-breakpoint
CREATE INDEX ON audit_events (given_id, id);
--> statement-breakpoint
CREATE INDEX ON audit_events (catalog, name, id) WHERE kind = 'DATABASE' AND what = 'drop';
--> statement-breakpoint
INSERT INTO audit_stays (catalog, kind, name, object_id, until)
SELECT catalog.name, object.kind,
  CASE WHEN object.kind = 'DATABASE' THEN object.name ELSE parent.name || '.' || object.name END, object.id, 2 ^ 62
FROM objects object JOIN objects parent ON parent.id = object.parent_id JOIN objects catalog ON catalog.id = object.catalog_id
WHERE object.dropped_at IS NULL AND parent.dropped_at IS NULL;
--> statement-breakpoint
ANALYZE audit_stays, audit_events;
--> statement-breakpoint
DO $$
DECLARE
  event audit_events;
  later audit_events;
  arrived text COLLATE "C";
  holder uuid;
BEGIN
  FOR event IN SELECT * FROM audit_events WHERE what <> 'purge' ORDER BY id DESC LOOP
    holder := event.given_id;

    -- The object came to a name. The stay that is open under that name, with `since` 0, began here.
    IF event.what <> 'drop' THEN
      arrived := coalesce(event.new_name, event.name);
      UPDATE audit_stays SET since = CASE WHEN event.what = 'first' THEN 0 ELSE event.id END
      WHERE (catalog, name, kind, since) = (event.catalog, arrived, event.kind, 0) RETURNING object_id INTO holder;
      IF NOT FOUND THEN
        -- It never left the name and is not there now, so it went with the next drop of a database that is purged.
        holder := coalesce(event.given_id, gen_random_uuid());
        INSERT INTO audit_stays
        SELECT event.catalog, event.kind, arrived, holder, CASE WHEN event.what = 'first' THEN 0 ELSE event.id END, id
        FROM generate_series(2, length(arrived)) dot, LATERAL (
          SELECT id FROM audit_events
          WHERE kind = 'DATABASE' AND what = 'drop' AND catalog = event.catalog AND name = left(arrived, dot - 1)
            AND id > event.id ORDER BY id LIMIT 1
        ) dropped
        WHERE substr(arrived, dot, 1) = '.' AND event.kind <> 'DATABASE' ORDER BY dropped.id LIMIT 1;
      ELSIF holder <> event.given_id AND NOT EXISTS (SELECT FROM objects WHERE id = holder) THEN
        -- Its id had been made up, for want of the real one.
        UPDATE audit_stays SET object_id = event.given_id WHERE object_id = holder;
      END IF;
    END IF;

    -- The object left a name.
    IF event.what IN ('drop', 'rename') THEN
      UPDATE audit_stays SET since = event.id + 1 WHERE (catalog, name, kind, since) = (event.catalog, event.name, event.kind, 0);
      INSERT INTO audit_stays VALUES (event.catalog, event.kind, event.name, holder, 0, event.id);
    END IF;

    CONTINUE WHEN event.kind <> 'DATABASE' OR event.what NOT IN ('drop', 'restore');
    -- A database takes its members along. Their names lie between `NAME.` and `NAME/`.
    UPDATE audit_stays SET since = CASE WHEN event.what = 'restore' THEN event.id ELSE event.id + 1 END
    WHERE catalog = event.catalog AND name > event.name || '.' AND name < event.name || '/' AND kind <> 'DATABASE'
      AND since = 0 AND (event.what = 'drop' OR NOT EXISTS (
        SELECT FROM objects WHERE id = object_id AND created_at > event.time));
    CONTINUE WHEN event.what = 'restore';
    SELECT * INTO later FROM audit_events WHERE given_id = event.given_id AND id > event.id AND what = 'restore'
    ORDER BY id LIMIT 1;
    INSERT INTO audit_stays
    SELECT event.catalog, kind, event.name || substr(name, length(later.name) + 1), object_id, 0, event.id FROM audit_stays
    WHERE catalog = event.catalog AND name > later.name || '.' AND name < later.name || '/' AND kind <> 'DATABASE'
      AND since = later.id
    UNION ALL
    SELECT event.catalog, kind, event.name || '.' || name, id, 0, event.id FROM objects
    WHERE later.id IS NULL AND parent_id = event.given_id AND (dropped_at IS NULL OR purging);
  END LOOP;
END $$;
--> statement-breakpoint
ANALYZE audit_stays;
--> statement-breakpoint
UPDATE audit_entries SET object_id = found.object_id
FROM (
  SELECT entry.id, coalesce(entry.given_id, stay.object_id) AS object_id
  FROM audit_named entry LEFT JOIN audit_stays stay
    ON (stay.catalog, stay.kind, stay.name) = (entry.catalog, entry.kind, entry.name) AND entry.id BETWEEN since AND until
) found
WHERE audit_entries.id = found.id AND found.object_id IS NOT NULL;
--> statement-breakpoint
UPDATE audit_entries SET members = (
  SELECT jsonb_object_agg(stay.object_id, stay.name) FROM audit_stays stay
  WHERE stay.catalog = event.catalog AND stay.name > event.name || '.' AND stay.name < event.name || '/'
    AND stay.kind <> 'DATABASE' AND CASE event.what
      WHEN 'restore' THEN since = event.id
      ELSE until = (SELECT max(id) FROM audit_events WHERE given_id = event.given_id AND id <= event.id AND what = 'drop')
    END
)
FROM audit_events event
WHERE audit_entries.id = event.id AND event.kind = 'DATABASE' AND event.what IN ('drop', 'restore', 'purge');
--> statement-breakpoint
DROP VIEW audit_named;
--> statement-breakpoint
DROP TABLE audit_stays, audit_events;
