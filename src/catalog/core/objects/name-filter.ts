import { and, not, or, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../../db/database.ts";
import { objects } from "../../../db/schema/objects.ts";
import { holdsTerm } from "../../../db/terms.ts";
import { fold, nameFilter, parseTerms, type Term } from "../../../expression/search-terms.ts";
import { invalid } from "../../../paimon/errors.ts";
import { LIMITS } from "../../../paimon/limits.ts";

export function termsOf(typed: string): Term[] {
  const terms = parseTerms(typed);
  if (terms.length <= LIMITS.searchWords) return terms;
  throw invalid(`The search has ${terms.length} words, which is over the limit of ${LIMITS.searchWords}.`);
}

const isAscii = sql`(${objects.name} !~ '[^ -~]')`;

/**
 * Narrows `where` to the objects whose names hold every term. Postgres can fold only ASCII names the same way in every
 * locale, so the others are read and tested here. It uses no search entries, which may still be being made.
 * @param database The one that holds the objects, for qualified terms.
 */
export async function filteredByName(
  db: Database,
  where: SQL | undefined,
  typed = "",
  database?: string,
): Promise<SQL | undefined> {
  const terms = termsOf(typed);
  if (terms.length === 0) return where;
  const others = await db
    .select({ name: objects.name })
    .from(objects)
    .where(and(where, not(isAscii)));
  const matching = JSON.stringify(others.map(({ name }) => name).filter(nameFilter(typed, database)));
  const place = sql`${database === undefined ? "" : `${fold(database)}.`}::text`;
  return and(
    where,
    or(
      and(...terms.map((term) => holdsTerm(term, place, sql`lower(${objects.name})`)), isAscii),
      sql`${objects.name} in (select json_array_elements_text(${matching}::text::json))`,
    ),
  );
}
