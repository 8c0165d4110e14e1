import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { isQualified, lastPart, type Term } from "../expression/search-terms.ts";

export function contains(text: SQLWrapper, part: string): SQL {
  return sql`strpos(${text}, ${part}::text) > 0`;
}

/** `nameHolds` as a condition. Both texts must be folded. */
export function holdsTerm(term: Term, place: SQLWrapper, name: SQLWrapper): SQL {
  const holdsLast = contains(name, lastPart(term));
  if (!isQualified(term)) return holdsLast;
  const pattern = term.parts.map((part) => `%${part.replaceAll(/[\\%_]/g, "\\$&")}%`).join(".");
  return sql`(${holdsLast} and ${place} || ${name} like ${pattern}::text)`;
}
