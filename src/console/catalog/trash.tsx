import { Trash2, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { visible } from "../../expression/visible.ts";
import type { TrashEntry } from "../../generated/types.ts";
import { api, usePages } from "../data/api.ts";
import { useCaller } from "../session/session.ts";
import { Action } from "../ui/action.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { TextField } from "../ui/fields.tsx";
import { Empty } from "../ui/states.tsx";
import { Badge, Prose, When } from "../ui/values.tsx";

function EntryActions({ catalog, entry }: { catalog: string; entry: TrashEntry }): ReactNode {
  const path = { catalog, id: entry.id };
  const { admin } = useCaller();
  return (
    <>
      <Action
        label="Restore"
        icon={Undo2}
        look="quiet"
        title={`Restore ${visible(entry.name)}`}
        about="It comes back with its files, history and grants."
        done="Restored"
        run={(form) =>
          api.call("restoreFromTrash", {
            path,
            body: { name: form.optional("name"), database: form.optional("database") },
          })
        }
      >
        <TextField label="Under another name" name="name" placeholder={entry.name} />
        {entry.kind !== "database" && (
          <TextField label="Into another database" name="database" placeholder={entry.database} />
        )}
      </Action>
      {admin && (
        <Action
          label="Purge"
          look="quiet"
          destructive
          title={`Purge ${visible(entry.name)}?`}
          about="It is deleted for good, with the files of managed tables."
          confirm={entry.name}
          done="Purged"
          run={() => api.call("purgeFromTrash", { path })}
        />
      )}
    </>
  );
}

function Purge({ entry: { purgeAt, purgeBlocker } }: { entry: TrashEntry }): ReactNode {
  if (!purgeBlocker) return <When time={purgeAt} />;
  return (
    <div className="explained">
      <Badge tone="warning">held back</Badge>
      <Prose>{purgeBlocker}</Prose>
    </div>
  );
}

export function Trash({ catalog }: { catalog: string }): ReactNode {
  const { admin } = useCaller();
  const pages = usePages(
    ["trash", catalog],
    (query) => api.call("listTrash", { path: { catalog }, query }),
    (reply) => reply.entries,
  );
  return (
    <PagedTable
      label="Trash"
      pages={pages}
      keyOf={({ id }) => id}
      empty={
        <Empty icon={Trash2} title={admin ? "The trash is empty" : "Nothing that you may restore"}>
          Dropped objects wait here, with their files, until they are purged.
        </Empty>
      }
      columns={[
        { head: "Name", cell: ({ name }) => <strong>{visible(name)}</strong> },
        { head: "Kind", cell: ({ kind }) => <Badge>{kind === "semanticView" ? "semantic view" : kind}</Badge> },
        { head: "Database", cell: ({ database }) => database },
        { head: "Dropped", kind: "tight", cell: ({ droppedAt }) => <When time={droppedAt} /> },
        { head: "By", cell: ({ droppedBy }) => droppedBy },
        { head: "Purged", cell: (entry) => <Purge entry={entry} /> },
        { head: "Actions", kind: "actions", cell: (entry) => <EntryActions catalog={catalog} entry={entry} /> },
      ]}
    />
  );
}
