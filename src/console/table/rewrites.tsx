import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { outcomeText, previewText } from "../../client/history-text.ts";
import { userMessage } from "../../client/user-message.ts";
import type { HistoryChange, HistoryPreview, Instant } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import type { Need } from "../data/rights.ts";
import type { OpenTable, TablePath } from "../data/table.ts";
import { Action } from "../ui/action.tsx";
import { Loading, Notice } from "../ui/states.tsx";

interface RewriteProps {
  label: string;
  needs: readonly Need[];
  title: string;
  about: string;
  table: string;
  done: string;
  preview(): Promise<HistoryPreview>;
  run(guard: Pick<HistoryPreview, "tableId" | "fromSnapshot">): Promise<HistoryChange>;
}

/** Shows what would go, and names the head that was shown, so that a commit the viewer has not seen is never discarded. */
function Rewrite({ table, done, preview, run, ...texts }: RewriteProps): ReactNode {
  // Not a query, which could be fetched again and change the guard without the viewer noticing.
  const { data, error, mutate } = useMutation({ mutationFn: preview });
  return (
    <Action
      {...texts}
      look="quiet"
      destructive
      confirm={table}
      onOpen={() => mutate()}
      blocked={!data}
      done={(change) => outcomeText(done, change)}
      run={async () => {
        if (!data) throw new Error("What this would discard is not known yet.");
        return run({ tableId: data.tableId, fromSnapshot: data.fromSnapshot });
      }}
    >
      {data && <Notice>{previewText(data)}</Notice>}
      {error && <Notice tone="danger">{userMessage(error)}</Notice>}
      {!data && !error && <Loading />}
    </Action>
  );
}

/** Snapshot 0 is the empty branch. */
export function RollBack({ open, to }: { open: OpenTable; to: Instant }): ReactNode {
  const { path, root, branch } = open;
  const query = to.type === "tag" ? { tagName: to.tagName } : { snapshotId: to.snapshotId };
  const target = to.type === "tag" ? `the tag ${to.tagName}` : `snapshot ${to.snapshotId}`;
  const texts =
    query.snapshotId === 0
      ? { label: "Undo", title: "Undo the first snapshot?", done: "Undid the first snapshot." }
      : { label: "Roll back", title: `Roll back to ${target}?`, done: `Rolled back to ${target}.` };
  const effect =
    query.snapshotId === 0
      ? `The branch ${branch} becomes empty.`
      : `Every later snapshot of the branch ${branch} is deleted.`;
  return (
    <Rewrite
      {...texts}
      needs={["UPDATE"]}
      about={`${effect} This cannot be undone. Stop the table's writers first.`}
      table={root.table}
      preview={() => api.call("previewRollback", { path: { ...path, catalog: path.prefix }, query })}
      run={(guard) => api.call("rollbackTable", { path, body: { instant: to, ...guard } })}
    />
  );
}

export function FastForward({ root, branch }: { root: TablePath; branch: string }): ReactNode {
  const path = { ...root, branch };
  return (
    <Rewrite
      label="Fast-forward"
      needs={["ALTER", "UPDATE"]}
      title={`Fast-forward main to ${branch}?`}
      about="From the branch's earliest snapshot on, main's snapshots, tags and schema are replaced by the branch's. This cannot be undone."
      table={root.table}
      done="Fast-forwarded main."
      preview={() => api.call("previewForward", { path: { ...path, catalog: root.prefix } })}
      run={(guard) => api.call("forwardBranch", { path, body: guard })}
    />
  );
}
