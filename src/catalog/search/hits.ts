import { and, eq, isNull, ne, type SQL, sql } from "drizzle-orm";
import { visibleEach } from "../../access/visibility.ts";
import type { Database } from "../../db/database.ts";
import { objects } from "../../db/schema/objects.ts";
import { searchEntries } from "../../db/schema/search.ts";
import type { Term } from "../../expression/search-terms.ts";
import type { SearchKind } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import type { CatalogContext } from "../core/context.ts";
import { isStorable, isUuid } from "../core/names.ts";
import { HIVE_ONLY } from "../core/objects/hive-only.ts";
import { rankOf } from "./rank.ts";
import type { Entry } from "./texts.ts";

export interface Hit {
  readonly id: string;
  readonly kind: SearchKind;
  readonly database: string;
  readonly name: string;
  readonly rank: number;
  /** Of all pages. */
  readonly total: number;
}

export interface HitQuery {
  readonly terms: readonly Term[];
  /** The tsquery that finds the candidates. */
  readonly grams: string;
  /** The tables whose stored entries the caller may not search, and the entries that stand in for them. */
  readonly closed: ReadonlySet<string>;
  readonly narrowed: readonly Entry[];
  readonly kind?: SearchKind | undefined;
  readonly databaseId?: string | undefined;
  readonly pageToken?: string | undefined;
  readonly limit: number;
}

const KIND = sql`case when ${objects.subtype} = 'semantic' then 'SEMANTIC_VIEW' else ${objects.kind} end`;

/** With a query that it cannot see, the planner expects few matches and takes the index, whatever its statistics say. */
export function hasGrams(grams: string): SQL {
  return sql`${searchEntries.grams} @@ (select ${grams}::text::tsquery)`;
}

export function isClosed(closed: ReadonlySet<string>): SQL {
  return sql`${searchEntries.objectId} in (select json_array_elements_text(${JSON.stringify([...closed])}::text::json)::uuid)`;
}

export function markerOf({ rank, id, database, name }: Hit): string {
  return JSON.stringify([rank, name, database, id]);
}

function isAfter(pageToken: string): SQL {
  let marker: unknown;
  try {
    marker = JSON.parse(pageToken);
  } catch {}
  const [rank, name, database, id] = Array.isArray(marker) ? marker : [];
  const isText = [name, database, id].every((part) => typeof part === "string" && isStorable(part));
  if (!Number.isSafeInteger(rank) || !isText || !isUuid(id))
    throw invalid("The page marker is not one that this search gave out.");
  return sql`(rank, length(name), name, database, id)
    > (${rank}::bigint, length(${name}::text), ${name}::text, ${database}::text, ${id}::uuid)`;
}

/** One page, best first. `offset 0` keeps each look-up by key, where stale statistics could make it a scan. */
export function findHits(tx: Database, context: CatalogContext, query: HitQuery): Promise<Hit[]> {
  const { terms, grams, closed, narrowed, kind, databaseId, pageToken, limit } = query;
  const isWanted = and(
    isNull(objects.droppedAt),
    ne(objects.subtype, HIVE_ONLY),
    kind && eq(KIND, kind),
    databaseId ? sql`${databaseId}::uuid in (${objects.id}, ${objects.parentId})` : undefined,
    visibleEach(context, context.catalog.id),
  );
  const hits = sql`(
    select *, count(*) over () as total from (
      select object.id, object.kind, object.name, home.name as database, ${rankOf(terms)} as rank
      from (
        select object_id, name, columns, labels, comments from ${searchEntries}
        where ${hasGrams(grams)} and (${isClosed(closed)}) is false
        union all
        select object_id, name, columns, labels, comments
        from json_populate_recordset(null::${searchEntries}, ${JSON.stringify(narrowed)}::text::json)
      ) as entry,
      lateral (
        select id, name, ${KIND} as kind, case when kind = 'DATABASE' then id else parent_id end as database_id
        from ${objects} where id = entry.object_id and (${isWanted}) is true offset 0
      ) as object,
      lateral (
        select name, (select name from ${searchEntries} where object_id = object.database_id) as folded
        from ${objects} where id = object.database_id and (dropped_at is null) is true offset 0
      ) as home,
      lateral (select case when object.kind = 'DATABASE' then '' else coalesce(home.folded, '') || '.' end as place) as at
      offset 0
    ) as ranked where rank is not null
  ) as hits`;
  return tx
    .select({
      id: sql<string>`id`,
      kind: sql<SearchKind>`kind`,
      database: sql<string>`database`,
      name: sql<string>`name`,
      rank: sql`rank`.mapWith(Number),
      total: sql`total`.mapWith(Number),
    })
    .from(hits)
    .where(pageToken ? isAfter(pageToken) : undefined)
    .orderBy(sql`rank, length(name), name, database, id`)
    .limit(limit);
}
