import { useQuery } from "@tanstack/react-query";
import { GitBranch, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { userMessage } from "../../client/user-message.ts";
import { counted } from "../../expression/quantities.ts";
import { recordWords } from "../../expression/records.ts";
import { visible } from "../../expression/visible.ts";
import type { StoredSchema } from "../../generated/types.ts";
import { api, useCall } from "../data/api.ts";
import { branchSearch, MAIN, type OpenTable, onBranch, type TablePath } from "../data/table.ts";
import { latestQuery } from "../data/table-queries.ts";
import { Action } from "../ui/action.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { TextField } from "../ui/fields.tsx";
import { Section } from "../ui/page.tsx";
import { useReview } from "../ui/review.ts";
import { Loaded } from "../ui/states.tsx";
import { Badge, Muted, NameLink, When } from "../ui/values.tsx";
import { FastForward } from "./rewrites.tsx";

export function NewBranch({ path, fromTag }: { path: TablePath; fromTag?: string }): ReactNode {
  const button = fromTag ? ({ label: "Branch", look: "quiet" } as const) : { label: "New branch", icon: Plus };
  return (
    <Action
      {...button}
      needs={["ALTER"]}
      verb="Create"
      title={fromTag ? `Branch from the tag ${fromTag}` : "Create an empty branch"}
      done="Branch created"
      about={
        fromTag
          ? "It starts with that snapshot's data and schema."
          : "It gets the current schema and no rows. To start with data, branch from a tag."
      }
      run={(form) => api.call("createBranch", { path, body: { branch: form.text("name"), fromTag } })}
    >
      <TextField label="Name" name="name" required />
    </Action>
  );
}

function Head({ path, schema }: { path: TablePath; schema: StoredSchema }): ReactNode {
  const { data, error } = useQuery(latestQuery(path));
  if (!data) return <Muted>{error ? userMessage(error) : data === null ? "No commits" : "…"}</Muted>;
  const { snapshot, recordCount } = data;
  const { noun } = recordWords(schema, [snapshot]);
  return (
    <>
      Snapshot {String(snapshot.id)}{" "}
      <Muted>
        · {counted(recordCount, noun)} · <When time={snapshot.timeMillis} />
      </Muted>
    </>
  );
}

function BranchActions({ root, branch, shown }: { root: TablePath; branch: string; shown: boolean }): ReactNode {
  const path = { ...root, branch };
  const { facts, props } = useReview({
    // A branch whose head cannot be read can still be dropped.
    load: async () => ({
      head: await api.call("getLatestSnapshot", { path: onBranch(root, branch) }).then(
        ({ snapshot }) => snapshot.snapshot,
        () => undefined,
      ),
    }),
    subjectOf: ({ head }) => `${head?.id} ${head?.deltaManifestList}`,
    explain: () => "The branch's snapshots have changed.",
  });
  return (
    <>
      <FastForward root={root} branch={branch} />
      <Action
        {...props}
        label="Drop"
        needs={["ALTER", "UPDATE"]}
        look="quiet"
        destructive
        title={`Drop the branch ${visible(branch)}?`}
        confirm={branch}
        done="Branch dropped"
        about={`Its tags and snapshots${facts?.head ? `, up to snapshot ${facts.head.id},` : ""} are deleted. A branch does not go to the trash.`}
        run={() => api.call("dropBranch", { path })}
        next={shown ? () => "?" : undefined}
      />
    </>
  );
}

export function Branches({ root, path, branch, table }: OpenTable): ReactNode {
  return (
    <Section title="Branches" actions={<NewBranch path={path} />}>
      <Loaded query={useCall("listBranches", { path: root })}>
        {({ branches }) => (
          <DataTable
            label="Branches"
            rows={[...new Set([MAIN, ...branches])]}
            keyOf={(name) => name}
            columns={[
              {
                head: "Name",
                cell: (name) => (
                  <span className="row">
                    <NameLink icon={GitBranch} to={branchSearch(name) || "?"}>
                      {visible(name)}
                    </NameLink>
                    {name === branch && <Badge tone="accent">shown</Badge>}
                  </span>
                ),
              },
              { head: "Head", cell: (name) => <Head schema={table.schema} path={onBranch(root, name)} /> },
              {
                head: "Actions",
                kind: "actions",
                cell: (name) => name !== MAIN && <BranchActions root={root} branch={name} shown={name === branch} />,
              },
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}
