import { useQuery } from "@tanstack/react-query";
import { RefreshCw, Rows3 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { PREVIEWS_COPY } from "../../client/copies-text.ts";
import { MAX_PREVIEW_ROWS, previewCells, previewNotes } from "../../client/preview-text.ts";
import { counted } from "../../expression/quantities.ts";
import type { TablePreview } from "../../generated/types.ts";
import { api, hasStatus } from "../data/api.ts";
import { useRights } from "../data/rights.ts";
import { adminPath, type OpenTable } from "../data/table.ts";
import { DataTable } from "../ui/data-table.tsx";
import { Choices } from "../ui/fields.tsx";
import { Section } from "../ui/page.tsx";
import { Empty, Loaded, Notice } from "../ui/states.tsx";
import { WithCode } from "../ui/values.tsx";
import { NotReady } from "./copy.tsx";

const LIMITS = [20, 100, MAX_PREVIEW_ROWS].map((rows) => [String(rows), counted(rows, "row")] as const);

function Rows({ preview }: { preview: TablePreview }): ReactNode {
  const [summary, ...caveats] = previewNotes(preview);
  return (
    <div className="table-rows">
      <p className="muted">{summary}</p>
      {caveats.length > 0 && <Notice>{caveats.join(" ")}</Notice>}
      <DataTable
        label="Rows"
        rows={[...previewCells(preview).entries()]}
        keyOf={([at]) => at}
        columns={preview.columns.map(({ name }, column) => ({
          head: name,
          cell: ([, cells]) => (cells[column] === null ? <i className="muted">NULL</i> : <code>{cells[column]}</code>),
        }))}
      />
    </div>
  );
}

export function Preview({ path }: OpenTable): ReactNode {
  const [limit, setLimit] = useState(20);
  const query = useQuery({
    queryKey: ["preview", path, limit],
    queryFn: () => api.call("previewTable", { path: adminPath(path), query: { limit } }),
    // Every read is audited in the viewer's name, so only they may cause one. Rows are not kept once the tab is left.
    staleTime: "static",
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    retry: false,
    gcTime: 0,
  });
  const { error, isFetching, refetch } = query;
  const { needsTrust, readsCopy } = useRights();
  return (
    <Section
      title="Preview"
      about="The first rows of the table's files, in no particular order. Each preview is recorded in the audit log."
      actions={
        <>
          <label className="filter picker">
            <Rows3 size={14} />
            <select aria-label="Rows to read" value={limit} onChange={(event) => setLimit(Number(event.target.value))}>
              <Choices of={LIMITS} />
            </select>
          </label>
          <button type="button" disabled={isFetching} onClick={() => refetch()}>
            <RefreshCw size={14} />
            Read again
          </button>
        </>
      }
    >
      {/* Unlike the rest of a trusted credential's page. */}
      {readsCopy && !needsTrust && <Notice>{PREVIEWS_COPY}</Notice>}
      {error && readsCopy && hasStatus(error, 503) ? (
        <NotReady>{error.message}</NotReady>
      ) : error && hasStatus(error, 400) ? (
        <Empty title="There is no exact preview">
          <WithCode>{error.message}</WithCode>
        </Empty>
      ) : (
        <Loaded query={{ data: error ? undefined : query.data, error, refetch }}>
          {(preview) => <Rows preview={preview} />}
        </Loaded>
      )}
    </Section>
  );
}
