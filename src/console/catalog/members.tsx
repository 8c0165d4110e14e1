import { Eye, SquareFunction } from "lucide-react";
import type { ReactNode } from "react";
import { visible } from "../../expression/visible.ts";
import { api, usePages } from "../data/api.ts";
import { links } from "../data/links.ts";
import { PagedTable, type TableColumn } from "../ui/data-table.tsx";
import { FilterBox, NoMatch, useFilter } from "../ui/filter.tsx";
import { Empty } from "../ui/states.tsx";
import { Muted, NameLink, When } from "../ui/values.tsx";

interface Place {
  path: { prefix: string; database: string };
}

const OWNERSHIP: TableColumn<{ owner: string; updatedAt: number }>[] = [
  { head: "Owner", kind: "tight", cell: ({ owner }) => <Muted>{visible(owner)}</Muted> },
  {
    head: "Changed",
    kind: "tight",
    cell: ({ updatedAt }) => (
      <Muted>
        <When time={updatedAt} />
      </Muted>
    ),
  },
];

export function Comment({ text }: { text: string | null | undefined }): ReactNode {
  return <span className="clamp muted">{text}</span>;
}

export function ViewList({ path }: Place): ReactNode {
  const filter = useFilter();
  const pages = usePages(
    ["views", path, filter],
    (page) => api.call("listViewDetails", { path, query: { ...page, q: filter || undefined } }),
    (reply) => reply.viewDetails,
  );
  return (
    <>
      <FilterBox label="Filter views" />
      <PagedTable
        label="Views"
        pages={pages}
        keyOf={({ id }) => id}
        empty={
          filter ? (
            <NoMatch filter={filter} />
          ) : (
            <Empty icon={Eye} title="No views to show">
              CREATE VIEW in Flink or Spark adds one.
            </Empty>
          )
        }
        columns={[
          {
            head: "Name",
            cell: ({ name }) => (
              <NameLink icon={Eye} to={links.member(path.prefix, path.database, "views", name)}>
                {name}
              </NameLink>
            ),
          },
          { head: "Comment", cell: ({ schema }) => <Comment text={schema.comment} /> },
          ...OWNERSHIP,
        ]}
      />
    </>
  );
}

export function SemanticViewList({ path }: Place): ReactNode {
  const filter = useFilter();
  const pages = usePages(
    ["semanticViews", path, filter],
    (page) => api.call("listSemanticViews", { path, query: { ...page, q: filter || undefined } }),
    (reply) => reply.semanticViews,
  );
  return (
    <>
      <FilterBox label="Filter semantic views" />
      <PagedTable
        label="Semantic views"
        pages={pages}
        keyOf={(name) => name}
        empty={
          filter ? (
            <NoMatch filter={filter} />
          ) : (
            <Empty icon={Eye} title="No semantic views to show">
              They are metric models, kept as YAML documents.
            </Empty>
          )
        }
        columns={[
          {
            head: "Name",
            cell: (name) => (
              <NameLink icon={Eye} to={links.member(path.prefix, path.database, "semantic-views", name)}>
                {name}
              </NameLink>
            ),
          },
        ]}
      />
    </>
  );
}

export function FunctionList({ path }: Place): ReactNode {
  const filter = useFilter();
  const pages = usePages(
    ["functions", path, filter],
    (page) => api.call("listFunctionDetails", { path, query: { ...page, q: filter || undefined } }),
    (reply) => reply.functionDetails,
  );
  return (
    <>
      <FilterBox label="Filter functions" />
      <PagedTable
        label="Functions"
        pages={pages}
        keyOf={({ uuid }) => uuid}
        empty={
          filter ? (
            <NoMatch filter={filter} />
          ) : (
            <Empty icon={SquareFunction} title="No functions to show">
              CREATE FUNCTION in Flink or Spark adds one.
            </Empty>
          )
        }
        columns={[
          {
            head: "Name",
            cell: ({ name }) => (
              <NameLink icon={SquareFunction} to={links.member(path.prefix, path.database, "functions", name)}>
                {name}
              </NameLink>
            ),
          },
          { head: "Comment", cell: ({ comment }) => <Comment text={comment} /> },
          { head: "Engines", cell: ({ definitions }) => Object.keys(definitions).join(", ") },
          ...OWNERSHIP,
        ]}
      />
    </>
  );
}
