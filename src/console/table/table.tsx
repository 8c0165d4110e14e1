import { GitBranch, Table2 } from "lucide-react";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { READS_COPY } from "../../client/copies-text.ts";
import type { Rights } from "../../generated/types.ts";
import { TableAccess } from "../access/table-access.tsx";
import { Connect } from "../catalog/connect.tsx";
import { DropMember, useMember } from "../catalog/member-page.tsx";
import { api, useCall } from "../data/api.ts";
import { links } from "../data/links.ts";
import { NO_RIGHTS, seesCopy, useRightsOn } from "../data/rights.ts";
import {
  branchSearch,
  hasHistory,
  hasPartitions,
  MAIN,
  type OpenTable,
  onBranch,
  type TablePath,
  tableKind,
} from "../data/table.ts";
import { Events } from "../events/events.tsx";
import { TableMaintenance } from "../maintenance/maintenance.tsx";
import { Choices } from "../ui/fields.tsx";
import { Page } from "../ui/page.tsx";
import { Loaded, Notice } from "../ui/states.tsx";
import { type Tab, Tabs } from "../ui/tabs.tsx";
import { Badge } from "../ui/values.tsx";
import { Branches } from "./branches.tsx";
import { Consumers } from "./consumers.tsx";
import { WhenServed } from "./copy.tsx";
import { Overview } from "./overview.tsx";
import { Partitions } from "./partitions.tsx";
import { Preview } from "./preview.tsx";
import { Schemas } from "./schemas.tsx";
import { Snapshots } from "./snapshots.tsx";
import { Tags } from "./tags.tsx";

function tabsOf(open: OpenTable, maySelect: boolean): Tab[] {
  const { table, path } = open;
  const history = hasHistory(table.schema);
  return [
    { label: "Overview", path: "", render: () => <Overview {...open} /> },
    history && { label: "Preview", path: "preview", hidden: !maySelect, render: () => <Preview {...open} /> },
    history && { label: "Snapshots", path: "snapshots", render: () => <Snapshots {...open} /> },
    history && { label: "Schema history", path: "schemas", render: () => <Schemas {...open} /> },
    history && {
      label: "Branches and tags",
      path: "branches",
      render: () => (
        <>
          <Branches {...open} />
          <Tags {...open} />
        </>
      ),
    },
    hasPartitions(table.schema) && {
      label: "Partitions",
      path: "partitions",
      render: () => <Partitions {...open} />,
    },
    history && { label: "Consumers", path: "consumers", render: () => <Consumers {...open} /> },
    history && { label: "Maintenance", path: "maintenance", render: () => <TableMaintenance {...open} /> },
    {
      label: "Events",
      path: "events",
      render: () => <Events catalog={path.prefix} database={path.database} table={open.root.table} />,
    },
    { label: "Access", path: "access", render: () => <TableAccess {...open} /> },
    {
      label: "Connect",
      path: "connect",
      render: () => (
        <Connect withIceberg={history} catalog={path.prefix} table={{ database: path.database, name: path.table }} />
      ),
    },
  ].filter((tab) => tab !== false);
}

/** A protected copy has none of these. */
const SOURCE_ONLY = ["branches", "consumers", "maintenance", "events"];
/** These show what follows from the rows, of the table or of a copy. */
const FROM_ROWS = ["preview", "snapshots", "partitions"];

function tabsFor(open: OpenTable, { accesses, needsTrust, readsCopy }: Rights): Tab[] {
  // A column grant is enough to preview a copy.
  const tabs = tabsOf(open, readsCopy || accesses.includes("SELECT"));
  if (!needsTrust) return tabs;
  const closed = readsCopy ? SOURCE_ONLY : [...SOURCE_ONLY, ...FROM_ROWS];
  return tabs.map((tab) => {
    if (closed.includes(tab.path)) return { ...tab, hidden: true, render: () => <Overview {...open} /> };
    if (!readsCopy || ![...FROM_ROWS, "schemas"].includes(tab.path)) return tab;
    return { ...tab, render: () => <WhenServed path={open.path}>{tab.render()}</WhenServed> };
  });
}

function BranchPicker({ root, branch }: { root: TablePath; branch: string }): ReactNode {
  const [, setSearch] = useSearchParams();
  const branches = useCall("listBranches", { path: root }).data?.branches ?? [];
  return (
    <label className="filter picker">
      <GitBranch size={14} />
      <select aria-label="Branch" value={branch} onChange={(event) => setSearch(branchSearch(event.target.value))}>
        <Choices of={[...new Set([MAIN, ...branches, branch])]} />
      </select>
    </label>
  );
}

export function TablePage(): ReactNode {
  const { catalog, database, name, crumbs } = useMember();
  const branch = useSearchParams()[0].get("branch") || MAIN;
  const root = { prefix: catalog, database, table: name };
  const path = onBranch(root, branch);
  const query = useCall("getTable", { path });
  const rights = useRightsOn(catalog, { type: "TABLE", database, table: name });
  const held = rights.data ?? NO_RIGHTS;
  const found = query.isSuccess ? query.data : undefined;
  const hasBranches = found && hasHistory(found.schema) && rights.isSuccess && !seesCopy(held);
  return (
    <Page
      title={name}
      icon={Table2}
      crumbs={crumbs}
      rights={rights}
      about={found?.schema.comment}
      badges={
        found && (
          <>
            <Badge>{tableKind(found.schema)}</Badge>
            {found.isExternal && <Badge>external</Badge>}
            {seesCopy(held) && <Badge tone="accent">protected copy</Badge>}
          </>
        )
      }
      actions={
        <>
          {(branch !== MAIN || hasBranches) && <BranchPicker root={root} branch={branch} />}
          {found && branch === MAIN && (
            <DropMember
              noun="table"
              get={() => api.call("getTable", { path: root })}
              run={() => api.call("dropTable", { path: root })}
            />
          )}
        </>
      }
    >
      {found && seesCopy(held) && <Notice>{READS_COPY}</Notice>}
      {found && held.needsTrust && !held.readsCopy && (
        <Notice>
          A row filter, mask or column grant limits what you may read here, so you see only the table's definition. Its
          statistics, snapshots, tags, partitions and labels could give away what is hidden. To read its rows, ask its
          owner to turn on protected copies, or use an engine whose credential an administrator has marked as trusted.
        </Notice>
      )}
      <Loaded query={query}>
        {(table) => (
          <Tabs
            base={links.member(catalog, database, "tables", name)}
            search={branchSearch(branch)}
            tabs={tabsFor({ table, branch, path, root }, held)}
          />
        )}
      </Loaded>
    </Page>
  );
}
