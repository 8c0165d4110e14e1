import type { ReactNode } from "react";
import { userMessage } from "../../client/user-message.ts";
import { count, type Int64, timestamp, UNKNOWN } from "../../expression/quantities.ts";
import { recordWords } from "../../expression/records.ts";
import { schemaDifference } from "../../expression/schema-difference.ts";
import type { DefinitionChange, Snapshot } from "../../generated/types.ts";
import { useCall } from "../data/api.ts";
import { useRights } from "../data/rights.ts";
import type { OpenTable } from "../data/table.ts";
import { useSnapshots } from "../data/table-queries.ts";
import { PagedTable } from "../ui/data-table.tsx";
import { Section } from "../ui/page.tsx";
import { Notice } from "../ui/states.tsx";
import { Badge, Muted } from "../ui/values.tsx";
import { Activity } from "./activity.tsx";
import { NoCommits } from "./overview.tsx";
import { RestoreColumns, RollBack } from "./rewrites.tsx";
import { TagNames, useTagNames } from "./snapshot-tags.tsx";
import { NewTag } from "./tags.tsx";

const LOSSES: readonly DefinitionChange["kind"][] = ["columnDropped", "columnRenamed", "columnRetyped"];

function change(rows: Int64 | null | undefined): string {
  return rows?.toLocaleString("en-US", { signDisplay: "exceptZero" }) ?? UNKNOWN;
}

/** Whether a column of that snapshot has since been dropped, renamed or retyped. */
function useHasLostColumns({ path, table }: OpenTable, snapshot: Snapshot | undefined): boolean {
  const isOlder = snapshot !== undefined && snapshot.schemaId < table.schemaId;
  const { data } = useCall("getSchema", { path: { ...path, version: String(snapshot?.schemaId) } }, isOlder);
  if (!isOlder || !data) return false;
  return schemaDifference(data.schema, table.schema).some(({ kind }) => LOSSES.includes(kind));
}

export function Snapshots(open: OpenTable): ReactNode {
  const pages = useSnapshots(open.path);
  const latest = pages.data?.[0]?.id;
  const words = recordWords(open.table.schema, pages.data);
  const isCopy = useRights().needsTrust;
  const tags = useTagNames(open.path, !isCopy);
  const hasLostColumns = useHasLostColumns(open, isCopy ? undefined : pages.data?.[0]);
  if (pages.data?.length === 0) return <NoCommits />;
  return (
    <>
      <Activity {...open} />
      <Section title="Snapshots" about={words.caveat}>
        {tags.error && <Notice tone="danger">Their tags could not be read. {userMessage(tags.error)}</Notice>}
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
            { head: "Tags", cell: ({ id }) => <TagNames names={tags.data?.get(String(id))} /> },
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
            { head: words.heading, kind: "number", cell: ({ totalRecordCount }) => count(totalRecordCount) },
            {
              head: "Actions",
              kind: "actions",
              cell: ({ id }) =>
                !isCopy && (
                  <>
                    {id !== latest && <RollBack open={open} to={{ type: "snapshot", snapshotId: id }} />}
                    {id === latest && hasLostColumns && <RestoreColumns open={open} latest={id} />}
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
