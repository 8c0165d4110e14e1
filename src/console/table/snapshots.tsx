import type { ReactNode } from "react";
import { count, type Int64, timestamp, UNKNOWN } from "../../expression/quantities.ts";
import { useRights } from "../data/rights.ts";
import type { OpenTable } from "../data/table.ts";
import { useSnapshots } from "../data/table-queries.ts";
import { PagedTable } from "../ui/data-table.tsx";
import { Section } from "../ui/page.tsx";
import { Badge, Muted } from "../ui/values.tsx";
import { Activity } from "./activity.tsx";
import { NoCommits } from "./overview.tsx";
import { RollBack } from "./rewrites.tsx";
import { NewTag } from "./tags.tsx";

function change(rows: Int64 | null | undefined): string {
  return rows?.toLocaleString("en-US", { signDisplay: "exceptZero" }) ?? UNKNOWN;
}

export function Snapshots(open: OpenTable): ReactNode {
  const pages = useSnapshots(open.path);
  const latest = pages.data?.[0]?.id;
  const isCopy = useRights().needsTrust;
  if (pages.data?.length === 0) return <NoCommits />;
  return (
    <>
      <Activity path={open.path} />
      <Section title="Snapshots">
        <PagedTable
          label="Snapshots"
          pages={pages}
          keyOf={({ id }) => id}
          columns={[
            {
              head: "Id",
              kind: "tight",
              cell: ({ id }) => (
                <span className="row">
                  <strong>{String(id)}</strong>
                  {id === latest && <Badge tone="accent">latest</Badge>}
                </span>
              ),
            },
            { head: "Committed", kind: "tight", cell: ({ timeMillis }) => timestamp(timeMillis) },
            {
              head: "Kind",
              cell: ({ commitKind }) => (
                <Badge tone={commitKind === "OVERWRITE" ? "warning" : undefined}>{commitKind.toLowerCase()}</Badge>
              ),
            },
            { head: "Writer", cell: ({ commitUser }) => <code className="clamp muted">{commitUser}</code> },
            { head: "Schema", kind: "number", cell: ({ schemaId }) => <Muted>{String(schemaId)}</Muted> },
            { head: "Change", kind: "number", cell: ({ deltaRecordCount }) => change(deltaRecordCount) },
            { head: "Rows", kind: "number", cell: ({ totalRecordCount }) => count(totalRecordCount) },
            {
              head: "Actions",
              kind: "actions",
              cell: ({ id }) =>
                !isCopy && (
                  <>
                    {id !== latest && <RollBack open={open} to={{ type: "snapshot", snapshotId: id }} />}
                    {latest === 1 && <RollBack open={open} to={{ type: "snapshot", snapshotId: 0 }} />}
                    <NewTag path={open.path} snapshotId={id} />
                  </>
                ),
            },
          ]}
        />
      </Section>
    </>
  );
}
