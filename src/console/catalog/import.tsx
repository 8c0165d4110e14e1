import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useRef, useState } from "react";
import { planImport } from "../../client/import/plan.ts";
import type { ImportReport } from "../../client/import/report.ts";
import { checkFileSize } from "../../client/import/rows.ts";
import { type ImportTarget, importFromListing, importFromWarehouse } from "../../client/import/run.ts";
import { userMessage } from "../../client/user-message.ts";
import { count } from "../../expression/quantities.ts";
import { api } from "../data/api.ts";
import { type FormValues, submitted, TextField } from "../ui/fields.tsx";
import { Section } from "../ui/page.tsx";
import { Notice } from "../ui/states.tsx";
import { ignoreSecondClick, useSubmission } from "../ui/submission.ts";
import { ImportResult } from "./import-result.tsx";

async function runImport(target: ImportTarget, form: FormValues, file: File | undefined): Promise<ImportReport> {
  const [warehouse, sourceCatalog] = ["warehouse", "source"].map((name) => form.text(name).trim() || undefined);
  if (!file && !warehouse) throw new Error("Name a warehouse, or choose a listing.");
  if (!file) return importFromWarehouse(target, warehouse ?? "");
  checkFileSize(file.size);
  const { parseListing } = await import("../../client/import/csv.ts");
  const rows = parseListing(new Uint8Array(await file.arrayBuffer()));
  return importFromListing(target, planImport(rows, { warehouse, sourceCatalog }));
}

/** It submits a dry run until one has found something to import for what the form now holds. */
export function Import({ catalog }: { catalog: string }): ReactNode {
  const queries = useQueryClient();
  const listing = useRef<HTMLInputElement>(null);
  const [handled, setHandled] = useState(0);
  const run = useSubmission({
    mutationFn({ form, dryRun }: { form: FormValues; dryRun: boolean }) {
      setHandled(0);
      const onEntry: ImportTarget["onEntry"] = (_, total) => setHandled(total);
      return runImport({ call: api.call, catalog, dryRun, onEntry }, form, listing.current?.files?.[0]);
    },
    onSettled: (_report, _error, { dryRun }) => (dryRun ? undefined : queries.invalidateQueries()),
  });
  const isReady = run.data?.entries.some(({ outcome }) => outcome === "importable") ?? false;
  return (
    <Section
      title="Import"
      about="Adopts Paimon tables where they lie, as managed tables. Stop the jobs that write to them first. It is safe to repeat."
    >
      <form
        className="import"
        onChange={run.reset}
        onSubmit={submitted((form) => run.submit({ form, dryRun: !isReady }))}
      >
        <fieldset className="fields" disabled={run.isBusy}>
          <TextField
            label="Listing"
            type="file"
            ref={listing}
            hint={
              <>
                For a Hive metastore or a JDBC catalog: the CSV file from{" "}
                <code>lakeward import --metastore URL --save-listing FILE</code>, or from the manual's SQL statement.
              </>
            }
          />
          <TextField
            label="Warehouse"
            name="warehouse"
            hint="For a filesystem or JDBC catalog: a path on the server, or s3://bucket/path."
          />
          <TextField label="Source catalog" name="source" hint="Only if the listing has several catalogs." />
        </fieldset>
        <div>
          <button type="submit" className="primary" disabled={run.isBusy} onClick={ignoreSecondClick}>
            {isReady ? "Import" : "Dry run"}
          </button>
        </div>
        {run.isBusy && <p role="status">Handled so far: {count(handled)}. Keep this page open…</p>}
        {run.error && <Notice tone="danger">{userMessage(run.error)}</Notice>}
        {run.data && <ImportResult of={run.data} dryRun={run.variables.dryRun} />}
      </form>
    </Section>
  );
}
