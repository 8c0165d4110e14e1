import type { ReactNode } from "react";
import type { Instant } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import type { Int64 } from "../text/figures.ts";
import { Action } from "../ui/action.tsx";
import type { OpenTable } from "./place.ts";

/** Names the latest snapshot that the viewer was shown, so that a commit they have not seen is never discarded. */
export function RollBack({ open, to, latest }: { open: OpenTable; to: Instant; latest: Int64 | undefined }): ReactNode {
  const { table, path, root, branch } = open;
  const target = to.type === "tag" ? `the tag ${to.tagName}` : `snapshot ${to.snapshotId}`;
  return (
    <Action
      label="Roll back"
      look="quiet"
      destructive
      title={`Roll back to ${target}?`}
      confirm={root.table}
      done={`Rolled back to ${target}`}
      about={`Every later snapshot of the branch ${branch}, up to ${latest}, is deleted with its tags. This cannot be undone. Stop the table's writers first.`}
      run={() => api.call("rollbackTable", { path, body: { instant: to, fromSnapshot: latest, tableId: table.id } })}
    />
  );
}
