import { Library, ListIcon, type LucideIcon } from "lucide-react";
import { isInName } from "../../client/search-text.ts";
import { count } from "../../expression/quantities.ts";
import { fold, nameFilter, parseTerms } from "../../expression/search-terms.ts";
import type { SearchMatch, SearchResponse, SearchResult } from "../../generated/types.ts";
import { ICONS, linkTo } from "../catalog/search-result.tsx";
import { api, nullIfMissing } from "../data/api.ts";
import { links } from "../data/links.ts";

export interface Option {
  readonly name: string;
  readonly place: string;
  readonly icon: LucideIcon;
  readonly to: string;
  /** The best match that the name and place do not show. */
  readonly match?: SearchMatch | undefined;
  /** It leads to all the results in a catalog. */
  readonly isMore?: true;
}

export interface Found {
  readonly options: readonly Option[];
  readonly complete: boolean;
}

const maxResults = 7;
export const CATALOGS_SEARCHED = 10;

function bestOther({ matches }: SearchResult, q: string): SearchMatch | undefined {
  // Each word's best match comes first.
  return matches.slice(0, parseTerms(q).length).find((match) => !isInName(match));
}

function optionsIn(catalog: string, q: string, { results, total }: SearchResponse): Option[] {
  const shown = results.map((result) => ({
    name: result.name,
    place: result.kind === "DATABASE" ? catalog : `${catalog} / ${result.database}`,
    icon: ICONS[result.kind],
    to: linkTo(catalog, result),
    match: bestOther(result, q),
  }));
  if (total === 0) return [];
  const name = total === 1 ? "See the result in full" : `See all ${count(total)} results`;
  return [...shown, { name, place: catalog, icon: ListIcon, to: links.search(catalog, q), isMore: true }];
}

/** The best few of each catalog, in the catalogs' order. Only an exact name moves ahead of that. */
export async function find(catalogs: readonly string[], q: string): Promise<Found> {
  const named = catalogs
    .filter(nameFilter(q))
    .map((name): Option => ({ name, place: "Catalog", icon: Library, to: links.catalog(name) }));
  const searched = await Promise.all(
    catalogs.slice(0, parseTerms(q).length > 0 ? CATALOGS_SEARCHED : 0).map(async (catalog) => {
      const reply = await api.call("search", { path: { catalog }, query: { q, maxResults } }).catch(nullIfMissing);
      return { options: reply ? optionsIn(catalog, q, reply) : [], complete: reply?.complete ?? true };
    }),
  );
  const isExact = ({ name }: Option): number => Number(fold(name) === fold(q).trim());
  return {
    options: [...named, ...searched.flatMap(({ options }) => options)].sort((a, b) => isExact(b) - isExact(a)),
    complete: searched.every(({ complete }) => complete),
  };
}
