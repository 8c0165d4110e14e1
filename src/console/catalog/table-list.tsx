import { Table2 } from "lucide-react";
import type { ReactNode } from "react";
import { bytes, count, type Int64 } from "../../expression/quantities.ts";
import { visible } from "../../expression/visible.ts";
import { api, usePages } from "../data/api.ts";
import { links } from "../data/links.ts";
import { kindOf } from "../data/table.ts";
import { HealthBadge } from "../health/badge.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { FilterBox, NoMatch, useFilter } from "../ui/filter.tsx";
import { Empty } from "../ui/states.tsx";
import { Badge, Muted, NameLink, When } from "../ui/values.tsx";
import { Comment } from "./members.tsx";

function figure(amount: Int64 | undefined, show: (amount: Int64) => ReactNode): ReactNode {
  return amount === undefined ? <Muted>–</Muted> : show(amount);
}

export function TableList({ catalog, database }: { catalog: string; database: string }): ReactNode {
  const filter = useFilter();
  const pages = usePages(
    ["tables", catalog, database, filter],
    (page) =>
      api.call("listTableSummaries", {
        path: { catalog, database },
        query: { ...page, q: filter || undefined },
      }),
    (reply) => reply.tables,
  );
  return (
    <>
      <FilterBox label="Filter tables" />
      <PagedTable
        label="Tables"
        pages={pages}
        keyOf={({ name }) => name}
        empty={
          filter ? (
            <NoMatch filter={filter} />
          ) : (
            <Empty icon={Table2} title="No tables to show">
              Tables that Flink, Spark or Python create here appear in this list.
            </Empty>
          )
        }
        columns={[
          {
            head: "Name",
            cell: ({ name }) => (
              <NameLink icon={Table2} to={links.member(catalog, database, "tables", name)}>
                {name}
              </NameLink>
            ),
          },
          { head: "Comment", cell: ({ comment }) => <Comment text={comment} /> },
          { head: "Kind", cell: ({ type, hasPrimaryKey }) => <Badge>{kindOf(type, hasPrimaryKey)}</Badge> },
          { head: "Owner", kind: "tight", cell: ({ owner }) => <Muted>{visible(owner)}</Muted> },
          { head: "Size", kind: "number", cell: ({ figures }) => figure(figures.fileSizeInBytes, bytes) },
          { head: "Files", kind: "number", cell: ({ figures }) => figure(figures.fileCount, count) },
          {
            head: "Last commit",
            kind: "tight",
            cell: ({ figures }) => figure(figures.lastCommitAt, (time) => <When time={time} />),
          },
          { head: "Health", cell: ({ health }) => health && <HealthBadge status={health} /> },
        ]}
      />
    </>
  );
}
