import { SearchIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useNavigate, useSearchParams } from "react-router";
import { isInName, KIND_NAMES, SEARCH_KINDS, STILL_INDEXING } from "../../client/search-text.ts";
import { count } from "../../expression/quantities.ts";
import { parseTerms } from "../../expression/search-terms.ts";
import type { SearchKind, SearchResult } from "../../generated/types.ts";
import { api, usePages } from "../data/api.ts";
import { links, useName } from "../data/links.ts";
import { DataTable, More, type TableColumn } from "../ui/data-table.tsx";
import { Choices } from "../ui/fields.tsx";
import { FilterBox, NothingFound, useFilter } from "../ui/filter.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded, Notice } from "../ui/states.tsx";
import { Badge, Muted } from "../ui/values.tsx";
import { useCatalogs } from "./known-catalogs.ts";
import { ICONS, INDEXING_RETRY_MS, linkTo, Marked, Matched } from "./search-result.tsx";

function columnsFor(catalog: string, q: string): TableColumn<SearchResult>[] {
  return [
    {
      head: "Name",
      cell(result) {
        const Icon = ICONS[result.kind];
        return (
          <Link className="name" to={linkTo(catalog, result)}>
            <Icon size={15} />
            <span>
              <Marked text={result.name} q={q} />
            </span>
          </Link>
        );
      },
    },
    { head: "Database", cell: ({ kind, database }) => kind !== "DATABASE" && <Muted>{database}</Muted> },
    { head: "Kind", kind: "tight", cell: ({ kind }) => <Badge>{KIND_NAMES[kind]}</Badge> },
    {
      head: "Matched",
      kind: "roomy",
      cell: ({ matches, moreMatches }) => (
        <>
          {matches.some(isInName) && <Muted>name</Muted>}
          {matches.map((match) => !isInName(match) && <Matched key={JSON.stringify(match)} match={match} q={q} />)}
          {moreMatches > 0 && <Muted>and {count(moreMatches)} more</Muted>}
        </>
      ),
    },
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
  const show = (where: string, what = ""): void => void navigate(links.search(where, search.get("q") ?? "", what));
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
