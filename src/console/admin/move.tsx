import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { type MoveReport, runMove } from "../../client/move.ts";
import { userMessage } from "../../client/user-message.ts";
import { count } from "../../expression/quantities.ts";
import type { Warehouse } from "../../generated/types.ts";
import { StorageFields } from "../catalog/storage/fields.tsx";
import { storageOf } from "../catalog/storage/form-values.ts";
import { api } from "../data/api.ts";
import { DataTable } from "../ui/data-table.tsx";
import { Dialog, Footer } from "../ui/dialog.tsx";
import { type FormValues, submitted, TextField } from "../ui/fields.tsx";
import { Notice } from "../ui/states.tsx";
import { useSubmission } from "../ui/submission.ts";
import { Prose } from "../ui/values.tsx";

const PROBLEMS_SHOWN = 200;

function Report({ of: { to, checked, problems, moved, notes } }: { of: MoveReport }): ReactNode {
  if (problems.length === 0) {
    return (
      <>
        <Notice>
          {moved
            ? `Moved to ${to}. Restart the jobs that use its tables.`
            : `The copy passed the check. Tables checked: ${count(checked)}.`}
        </Notice>
        {notes.map((note) => (
          <Prose key={note}>{note}</Prose>
        ))}
      </>
    );
  }
  return (
    <>
      <Notice tone="danger">
        Nothing was changed. Problems in the copy: {count(problems.length)}.
        {problems.length > PROBLEMS_SHOWN && ` These are the first ${PROBLEMS_SHOWN}.`}
      </Notice>
      <DataTable
        label="Problems"
        rows={problems.slice(0, PROBLEMS_SHOWN).map((problem, at) => ({ ...problem, at }))}
        keyOf={({ at }) => at}
        columns={[
          { head: "Table", cell: ({ table }) => table },
          {
            head: "Problem",
            cell: ({ file, detail }) => (
              <div className="explained">
                {file && <code>{file}</code>}
                <Prose>{detail}</Prose>
              </div>
            ),
          },
        ]}
      />
    </>
  );
}

/** It submits a dry run until one has passed for what the form now holds. */
export function MoveDialog({ of: { catalog, location }, close }: { of: Warehouse; close(): void }): ReactNode {
  const queries = useQueryClient();
  const [checked, setChecked] = useState(0);
  const run = useSubmission({
    mutationFn({ form, dryRun }: { form: FormValues; dryRun: boolean }) {
      setChecked(0);
      const request = { from: location, to: form.text("to"), storage: storageOf(form), dryRun };
      return runMove(api.call, catalog, request, setChecked);
    },
    onSuccess: ({ moved }) => (moved ? queries.invalidateQueries() : undefined),
  });
  const hasPassed = run.data?.problems.length === 0;
  const isMoving = run.isBusy && (hasPassed || run.variables?.dryRun === false);
  const title = `Move the warehouse of ${catalog}`;
  return (
    <Dialog aria-label={title} className="wide" busy={isMoving} onClose={close}>
      <form onChange={run.reset} onSubmit={submitted((form) => run.submit({ form, dryRun: !hasPassed }))}>
        <h2>{title}</h2>
        {!run.data?.moved && (
          <>
            <p className="muted">
              Stop the jobs that write to {location}, and copy it yourself first. No file is deleted, in either place.
            </p>
            <fieldset className="fields" disabled={run.isBusy}>
              <TextField label="The copy" name="to" required hint="A path on the server, or s3://bucket/path." />
              <StorageFields unset="As the catalog has it" />
            </fieldset>
          </>
        )}
        {run.isBusy && <p role="status">Tables checked: {count(checked)}…</p>}
        {run.error && <Notice tone="danger">{userMessage(run.error)}</Notice>}
        {run.data && <Report of={run.data} />}
        <Footer busy={isMoving}>
          <button type="button" disabled={isMoving} onClick={close}>
            {run.data?.moved ? "Done" : "Close"}
          </button>
          {!run.data?.moved && (
            <button type="submit" className="primary" disabled={run.isBusy}>
              {hasPassed ? "Move" : "Check the copy"}
            </button>
          )}
        </Footer>
      </form>
    </Dialog>
  );
}
