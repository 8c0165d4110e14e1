import { Database, Eye, type LucideIcon, SquareFunction, Table2 } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { placeOfMatch } from "../../client/search-text.ts";
import { locate, parseTerms } from "../../expression/search-terms.ts";
import { visible } from "../../expression/visible.ts";
import type { SearchKind, SearchMatch, SearchResult } from "../../generated/types.ts";
import { links } from "../data/links.ts";

/** While the server is still making its index, a search is repeated after this long. */
export const INDEXING_RETRY_MS = 2_000;

export const ICONS: Record<SearchKind, LucideIcon> = {
  DATABASE: Database,
  TABLE: Table2,
  VIEW: Eye,
  SEMANTIC_VIEW: Eye,
  FUNCTION: SquareFunction,
};

const FOLDERS = { TABLE: "tables", VIEW: "views", SEMANTIC_VIEW: "semantic-views", FUNCTION: "functions" } as const;

export function linkTo(catalog: string, { kind, database, name }: SearchResult): string {
  return kind === "DATABASE" ? links.database(catalog, name) : links.member(catalog, database, FOLDERS[kind], name);
}

/** The text, with each of the search's words marked where it first stands. */
export function Marked({ text, q }: { text: string; q: string }): ReactNode {
  const ranges = parseTerms(q)
    .flatMap(({ parts }) => parts.map((part) => locate(text, part)))
    .filter((range) => range !== undefined)
    .sort(([a], [b]) => a - b);
  const pieces: ReactNode[] = [];
  let done = 0;
  for (const [start, end] of ranges) {
    if (end <= done) continue;
    pieces.push(
      <Fragment key={end}>
        {text.slice(done, start)}
        <mark>{text.slice(Math.max(done, start), end)}</mark>
      </Fragment>,
    );
    done = end;
  }
  return [...pieces, text.slice(done)];
}

export function Matched({ match, q }: { match: SearchMatch; q: string }): ReactNode {
  return (
    <div className="matched">
      <i>{placeOfMatch(match)}</i> <Marked text={visible(match.text)} q={q} />
    </div>
  );
}
