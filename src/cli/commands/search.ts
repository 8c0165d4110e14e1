import { type Command, Option } from "commander";
import { qualified } from "../../client/names.ts";
import { paginate } from "../../client/paging.ts";
import { isInName, KIND_NAMES, placeOfMatch, SEARCH_KINDS, STILL_INDEXING } from "../../client/search-text.ts";
import type { SearchMatch, SearchResult } from "../../generated/types.ts";
import { LIMIT, option, remote } from "../remote/command.ts";
import { CommandError, EXIT } from "../remote/exit.ts";
import type { Columns } from "../remote/output.ts";

interface SearchFlags {
  readonly kind?: string;
  readonly database?: string;
  readonly limit: number;
}

const KINDS = new Map(SEARCH_KINDS.map((kind) => [KIND_NAMES[kind].replace(" ", "-"), kind]));

function matchText(match: SearchMatch): string {
  if (isInName(match)) return match.in;
  return match.in === "column"
    ? `column ${match.text}`
    : `${placeOfMatch(match)}: ${match.text.replaceAll(/\s+/g, " ")}`;
}

const COLUMNS: Columns<SearchResult> = {
  NAME: ({ kind, database, name }) => (kind === "DATABASE" ? qualified(name) : qualified(database, name)),
  KIND: ({ kind }) => KIND_NAMES[kind],
  MATCHED: ({ matches, moreMatches }) =>
    [...matches.map(matchText), ...(moreMatches > 0 ? [`${moreMatches} more`] : [])].join("; "),
};

export function searchCommand(): Command {
  return remote<SearchFlags>({
    usage: "search <words...>",
    description: "find databases, tables, views and functions by a part of a name, column, comment or label",
    examples: ["search chargeback", "search customer_id --kind table", "search sales.orders pii"],
    notes: "Every word must match, in any letter case. The best match comes first.",
    options: [
      new Option("--kind <kind>", "only this kind").choices([...KINDS.keys()]),
      option("--database <name>", "only in this database"),
      LIMIT,
    ],
    async run({ call, at, flags, out }, ...words) {
      const { database, limit } = flags;
      const query = { q: words.join(" "), kind: KINDS.get(flags.kind ?? ""), database, maxResults: limit + 1 };
      let isComplete = true;
      const results = paginate("results", async (pageToken) => {
        const page = await call("search", { path: at, query: { ...query, pageToken } });
        isComplete &&= page.complete;
        return page;
      });
      await out.list(results, COLUMNS, "Nothing that you may see matches.", limit);
      if (!isComplete) throw new CommandError(STILL_INDEXING, EXIT.unavailable);
    },
  });
}
