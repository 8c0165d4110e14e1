import type { ReactNode } from "react";
import { entryName, type ImportEntry, type ImportReport, summarizeImport } from "../../client/import/report.ts";
import { count } from "../../expression/quantities.ts";
import { DataTable } from "../ui/data-table.tsx";
import { Notice } from "../ui/states.tsx";
import { Badge, Muted, Prose } from "../ui/values.tsx";

const ENTRIES_SHOWN = 1_000;
const TONES = { imported: "good", importable: "good", present: undefined, skipped: "warning" } as const;

/** What needs attention comes first. */
function rank({ reason, note }: ImportEntry): number {
  return (reason ? 0 : 2) - (note ? 1 : 0);
}

export function ImportResult({ of: report, dryRun }: { of: ImportReport; dryRun: boolean }): ReactNode {
  const rows = report.entries.toSorted((a, b) => rank(a) - rank(b)).slice(0, ENTRIES_SHOWN);
  return (
    <>
      <Notice>
        {dryRun && "Nothing was changed. "}Tables: {summarizeImport(report, dryRun)}
      </Notice>
      {report.notes.map((note) => (
        <Prose key={note}>{note}</Prose>
      ))}
      <DataTable
        label="Outcomes"
        rows={rows.map((entry, at) => ({ ...entry, at }))}
        keyOf={({ at }) => at}
        columns={[
          { head: "Name", cell: (entry) => <strong>{entryName(entry)}</strong> },
          { head: "Outcome", cell: ({ outcome }) => <Badge tone={TONES[outcome]}>{outcome}</Badge> },
          {
            head: "Detail",
            cell: ({ location, reason, note }) => (
              <div className="explained">
                {location && <code className="muted">{location}</code>}
                <Prose>{reason ?? note ?? ""}</Prose>
              </div>
            ),
          },
        ]}
      />
      {rows.length < report.entries.length && (
        <Muted>
          These are the first {count(rows.length)} of {count(report.entries.length)}. The command lakeward import prints
          all.
        </Muted>
      )}
    </>
  );
}
