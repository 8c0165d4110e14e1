import { type ReactNode, useState } from "react";
import { columnsOutcome, outcomeText, previewText } from "../../client/history-text.ts";
import { forwardedSchemaText, keptColumnsText, restoredColumnsText } from "../../client/schema-text.ts";
import type { Int64 } from "../../expression/quantities.ts";
import { visible } from "../../expression/visible.ts";
import type { HistoryPreview, Instant } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import { meets, useRights } from "../data/rights.ts";
import { adminPath, type OpenTable, type TablePath } from "../data/table.ts";
import { Action } from "../ui/action.tsx";
import { Check } from "../ui/fields.tsx";
import { type Review, useReview } from "../ui/review.ts";
import { Notice } from "../ui/states.tsx";

function whatMoved(before: HistoryPreview, now: HistoryPreview): string {
  if (now.tableId !== before.tableId) return "Another table has taken this name.";
  if (now.fromSnapshot !== before.fromSnapshot)
    return `The table has changed: its latest snapshot is now ${now.fromSnapshot}, not ${before.fromSnapshot}.`;
  if (now.toSnapshot !== before.toSnapshot)
    return `This would now lead to snapshot ${now.toSnapshot}, not ${before.toSnapshot}.`;
  return "The table's snapshots, schema, tags or consumers have changed.";
}

/** The server makes the change only while the preview that was confirmed still holds. */
function usePreview(load: () => Promise<HistoryPreview>): Review<HistoryPreview> {
  return useReview({ load, subjectOf: ({ previewId }) => previewId, explain: whatMoved });
}

interface ColumnsProps {
  preview: HistoryPreview;
  restore: boolean;
  onChange(restore: boolean): void;
}

function Columns({ preview: { schemaChanges, toSnapshot }, restore, onChange }: ColumnsProps): ReactNode {
  const mayAlter = meets(useRights(), ["ALTER"]);
  if (schemaChanges.length === 0) return null;
  return (
    <>
      {mayAlter && (
        <Check
          label={`Also restore the columns of snapshot ${toSnapshot}`}
          checked={restore}
          onChange={({ target }) => onChange(target.checked)}
        />
      )}
      <Notice tone={restore ? undefined : "warning"}>
        {restore ? restoredColumnsText(schemaChanges) : keptColumnsText(schemaChanges)}
        {!mayAlter && " Restoring them takes ALTER on the table, which you lack."}
      </Notice>
    </>
  );
}

/** Snapshot 0 is the empty branch. */
export function RollBack({ open, to }: { open: OpenTable; to: Instant }): ReactNode {
  const { path, root, branch } = open;
  const query = to.type === "tag" ? { tagName: to.tagName } : { snapshotId: to.snapshotId };
  const { facts: preview, props } = usePreview(() => api.call("previewRollback", { path: adminPath(path), query }));
  const [restoreColumns, setRestoreColumns] = useState(false);
  const target = to.type === "tag" ? `the tag ${visible(to.tagName)}` : `snapshot ${to.snapshotId}`;
  const { done, effect, ...texts } =
    query.snapshotId === 0
      ? {
          label: "Undo",
          title: "Undo the first snapshot?",
          done: "Undid the first snapshot",
          effect: `The branch ${visible(branch)} becomes empty.`,
        }
      : {
          label: "Roll back",
          title: `Roll back to ${target}?`,
          done: `Rolled back to ${target}`,
          effect: `Every later snapshot of the branch ${visible(branch)} is deleted.`,
        };
  return (
    <Action
      {...texts}
      {...props}
      needs={["UPDATE"]}
      look="quiet"
      destructive
      about={`${effect} This cannot be undone. Stop the table's writers first.`}
      confirm={root.table}
      onOpen={() => {
        setRestoreColumns(false);
        props.onOpen();
      }}
      run={() => api.call("rollbackTable", { path, body: { instant: to, restoreColumns, previewId: props.subject } })}
      done={(change) => outcomeText(`${done}${preview ? columnsOutcome(preview, restoreColumns) : ""}.`, change)}
    >
      {preview && <Notice>{previewText(preview)}</Notice>}
      {preview && <Columns preview={preview} restore={restoreColumns} onChange={setRestoreColumns} />}
    </Action>
  );
}

/** A rollback to the latest snapshot, which discards nothing. It serves after one that kept the newer columns. */
export function RestoreColumns({ open: { path, root }, latest }: { open: OpenTable; latest: Int64 }): ReactNode {
  const instant = { type: "snapshot", snapshotId: latest } as const;
  const { facts: preview, props } = usePreview(() =>
    api.call("previewRollback", { path: adminPath(path), query: { snapshotId: latest } }),
  );
  const isLatest = preview?.discardedSnapshots === 0;
  const isPossible = isLatest && preview.schemaChanges.length > 0;
  return (
    <Action
      {...props}
      label="Restore columns"
      needs={["ALTER", "UPDATE"]}
      look="quiet"
      destructive
      title={`Restore the columns of snapshot ${latest}?`}
      about="No snapshot is deleted. Restart the table's writers afterwards."
      confirm={root.table}
      blocked={!isPossible}
      run={() => api.call("rollbackTable", { path, body: { instant, restoreColumns: true, previewId: props.subject } })}
      done="Columns restored"
    >
      {isPossible && <Notice>{restoredColumnsText(preview.schemaChanges)}</Notice>}
      {preview && !isPossible && (
        <Notice tone="warning">
          {isLatest ? "The table has these columns already." : "There is a newer snapshot now. Use Roll back instead."}
        </Notice>
      )}
    </Action>
  );
}

export function FastForward({ root, branch }: { root: TablePath; branch: string }): ReactNode {
  const path = { ...root, branch };
  const { facts: preview, props } = usePreview(() =>
    api.call("previewForward", { path: { ...adminPath(root), branch } }),
  );
  return (
    <Action
      {...props}
      label="Fast-forward"
      needs={["ALTER", "UPDATE"]}
      look="quiet"
      destructive
      title={`Fast-forward main to ${visible(branch)}?`}
      about="From the branch's earliest snapshot on, main's snapshots, tags and schema are replaced by the branch's. This cannot be undone."
      confirm={root.table}
      run={() => api.call("forwardBranch", { path, body: { previewId: props.subject } })}
      done={(change) => outcomeText("Fast-forwarded main.", change)}
    >
      {preview && (
        <Notice>
          {previewText(preview)} Main then ends at the branch's snapshot {String(preview.toSnapshot)}.
        </Notice>
      )}
      {preview && preview.schemaChanges.length > 0 && (
        <Notice tone="warning">{forwardedSchemaText(preview.schemaChanges)}</Notice>
      )}
    </Action>
  );
}
