import { SearchIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useNavigate, useSearchParams } from "react-router";
import { KIND_NAMES, SEARCH_KINDS, STILL_INDEXING } from "../../client/search-text.ts";
import { count } from "../../expression/quantities.ts";
import { parseTerms } from "../../expression/search-terms.ts";
import { visible } from "../../expression/visible.ts";
import type { SearchKind, SearchResult } from "../../generated/types.ts";
import { api, usePages } from "../data/api.ts";
import { links, useName } from "../data/links.ts";
import { DataTable, More, type TableColumn } from "../ui/data-table.tsx";
import { Choices } from "../ui/fields.tsx";
import { FilterBox, NothingFound, useFilter } from "../ui/filter.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded, Notice } from "../ui/states.tsx";
import { useCatalogs } from "./known-catalogs.ts";
import { Comment } from "./members.tsx";
import { ICONS, INDEXING_RETRY_MS, linkTo, Marked, Matched } from "./search-result.tsx";

function ResultName({ catalog, result, q }: { catalog: string; result: SearchResult; q: string }): ReactNode {
  const { kind, database, name } = result;
  const Icon = ICONS[kind];
  return (
    <div className="result">
      <Link className="name" to={linkTo(catalog, result)}>
        <Icon size={15} />
        <span>
          <Marked text={visible(name)} q={q} />
        </span>
      </Link>
      <small>{kind === "DATABASE" ? KIND_NAMES[kind] : `${KIND_NAMES[kind]} in ${visible(database)}`}</small>
    </div>
  );
}

function columnsFor(catalog: string, q: string): TableColumn<SearchResult>[] {
  return [
    { head: "Name", cell: (result) => <ResultName catalog={catalog} result={result} q={q} /> },
    {
      head: "Matched",
      kind: "roomy",
      cell: ({ matches, moreMatches }) => (
        <>
          {matches.map((match) => (
            <Matched key={JSON.stringify(match)} match={match} q={q} />
          ))}
          {moreMatches > 0 && <small>and {count(moreMatches)} more</small>}
        </>
      ),
    },
    { head: "Comment", kind: "roomy", cell: ({ comment }) => <Comment text={comment} /> },
  ];
}

function Results({ catalog, q, kind }: { catalog: string; q: string; kind: SearchKind | undefined }): ReactNode {
  const pages = usePages(
    ["search", catalog, q, kind],
    (page) => api.call("search", { path: { catalog }, query: { ...page, q, kind } }),
    ({ results, total, complete }) => [{ results, total, complete }],
    { maxResults: 50, refreshMs: (replies) => (replies.every(({ complete }) => complete) ? 0 : INDEXING_RETRY_MS) },
  );
  return (
    <Loaded query={pages}>
      {(replies) => {
        const rows = replies.flatMap(({ results }) => results);
        const total = replies[0]?.total ?? 0;
        return (
          <div className="results">
            {replies.some(({ complete }) => !complete) && <Notice>{STILL_INDEXING}</Notice>}
            <p className="muted" role="status">
              {total === 1 ? "1 result" : `${count(total)} results`}
            </p>
            <DataTable
              label="Results"
              rows={rows}
              keyOf={(result) => linkTo(catalog, result)}
              empty={<NothingFound q={q} />}
              columns={columnsFor(catalog, q)}
            />
            <More pages={pages} shown={rows.length} />
          </div>
        );
      }}
    </Loaded>
  );
}

export function SearchPage(): ReactNode {
  const catalog = useName("catalog");
  const catalogs = new Set([...(useCatalogs().data ?? []).map(({ name }) => name), catalog]);
  const q = useFilter();
  const [search] = useSearchParams();
  const kind = SEARCH_KINDS.find((each) => each === search.get("kind"));
  const navigate = useNavigate();
  // The router's copy of the address follows typing a moment late.
  const show = (where: string, what = ""): void =>
    void navigate(links.search(where, new URLSearchParams(location.search).get("q") ?? "", what));
  return (
    <Page
      title="Search"
      icon={SearchIcon}
      crumbs={[
        ["Catalogs", "/"],
        [catalog, links.catalog(catalog)],
      ]}
    >
      <div className="search-form">
        <FilterBox label="Words to find" />
        <select aria-label="Catalog" value={catalog} onChange={({ target }) => show(target.value, kind)}>
          <Choices of={[...catalogs]} />
        </select>
        <select aria-label="Kind" value={kind ?? ""} onChange={({ target }) => show(catalog, target.value)}>
          <Choices of={[["", "Any kind"], ...SEARCH_KINDS.map((each) => [each, KIND_NAMES[each]] as const)]} />
        </select>
      </div>
      {parseTerms(q).length > 0 ? (
        <Results catalog={catalog} q={q} kind={kind} />
      ) : (
        <Empty icon={SearchIcon} title="Type a part of a name, a column, a comment or a label" />
      )}
    </Page>
  );
}
