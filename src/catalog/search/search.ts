import { and } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { allBy } from "../../db/paging.ts";
import { objects } from "../../db/schema/objects.ts";
import { searchEntries } from "../../db/schema/search.ts";
import { fold, type Term } from "../../expression/search-terms.ts";
import type { SearchKind, SearchResponse, SearchResult } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { atPace, pacer, type Work } from "../../paimon/slices.ts";
import type { CatalogContext } from "../core/context.ts";
import { liveChildren, readableDatabase } from "../core/objects/find.ts";
import { termsOf } from "../core/objects/name-filter.ts";
import { closedTables } from "../permissions/closed-tables.ts";
import { catchUp } from "./follow.ts";
import { queryOf } from "./grams.ts";
import { findHits, type Hit, hasGrams, isClosed, markerOf } from "./hits.ts";
import { excerpt, matchesIn } from "./matches.ts";
import { visibleSources } from "./narrowing.ts";
import type { Source } from "./sources.ts";
import { type Entry, entryOf } from "./texts.ts";

export interface SearchRequest {
  readonly q: string;
  readonly kind?: SearchKind | undefined;
  readonly database?: string | undefined;
  readonly maxResults?: number | undefined;
  readonly pageToken?: string | undefined;
}

const PAGE_SIZE = { usual: 25, largest: 200 };

async function gramsFor(tx: Database, catalogId: string, terms: readonly Term[]): Promise<string> {
  const isOneWord = terms.flatMap(({ parts }) => parts).length === 1;
  const databases = isOneWord
    ? []
    : await tx
        .select({ name: objects.name })
        .from(objects)
        .where(liveChildren(catalogId, "DATABASE"))
        .orderBy(allBy(objects.name));
  const names = fold(databases.map(({ name }) => name).join(" "));
  return queryOf(terms, catalogId, (word) => names.includes(word));
}

/** Entries of only what the caller may see, so that nothing else in a closed table finds it, ranks it or counts. */
async function narrowedEntries(
  tx: Database,
  { caller, services }: CatalogContext,
  closed: ReadonlySet<string>,
  grams: string,
): Promise<Entry[]> {
  if (closed.size === 0) return [];
  const candidates = await tx
    .select({ id: searchEntries.objectId })
    .from(searchEntries)
    .where(and(hasGrams(grams), isClosed(closed)));
  const ids = candidates.map(({ id }) => id);
  const entries: Entry[] = [];
  const pace = pacer(services);
  for await (const source of visibleSources(tx, caller, closed, ids)) entries.push(await atPace(pace, entryOf(source)));
  return entries;
}

function* describe({ kind, database, name }: Hit, source: Source, terms: readonly Term[]): Work<SearchResult> {
  const comment = source.comment && excerpt(source.comment);
  return {
    kind,
    database,
    name,
    comment,
    ...(yield* matchesIn(source, kind === "DATABASE" ? undefined : database, terms)),
  };
}

async function searchFor(
  context: CatalogContext,
  request: SearchRequest,
  terms: readonly Term[],
): Promise<SearchResponse> {
  const { services, catalog, caller } = context;
  const { kind, pageToken } = request;
  const databaseId =
    request.database === undefined ? undefined : (await readableDatabase(context, request.database)).id;
  const size = Math.min(request.maxResults || PAGE_SIZE.usual, PAGE_SIZE.largest);
  const complete = await catchUp(services);
  const closed = await closedTables(context);

  return services.db.transaction(
    async (tx) => {
      const grams = await gramsFor(tx, catalog.id, terms);
      const narrowed = await narrowedEntries(tx, context, closed, grams);
      const limit = size + 1;
      const hits = await findHits(tx, context, { terms, grams, closed, narrowed, kind, databaseId, pageToken, limit });
      const page = hits.slice(0, size);
      const ids = page.map(({ id }) => id);
      const results: SearchResult[] = [];
      const pace = pacer(services);
      for await (const source of visibleSources(tx, caller, closed, ids)) {
        const at = ids.indexOf(source.id);
        if (page[at]) results[at] = await atPace(pace, describe(page[at], source, terms));
      }
      const last = hits.length > size ? page.at(-1) : undefined;
      return { results, total: hits[0]?.total ?? 0, complete, nextPageToken: last ? markerOf(last) : null };
    },
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
}

function withoutCatalog(term: Term, catalog: string): Term {
  const [first, ...parts] = term.parts;
  return first === catalog && parts.length > 1 ? { parts, text: parts.join(".") } : term;
}

/** What the caller may see of the catalog that holds every term, best first. It reads no storage. */
export async function search(context: CatalogContext, request: SearchRequest): Promise<SearchResponse> {
  const terms = termsOf(request.q);
  if (terms.length === 0) throw invalid("The search is blank. Give a word, or a part of a name.");
  const found = await searchFor(context, request, terms);
  // `a.b.c` is a database, a table and a column. Failing that, it may be a name as SQL has it, with its catalog.
  const shorter = terms.map((term) => withoutCatalog(term, fold(context.catalog.name)));
  const isAnother = shorter.some((term, at) => term !== terms[at]);
  return found.total === 0 && isAnother ? searchFor(context, request, shorter) : found;
}
