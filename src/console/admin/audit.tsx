import { ScrollText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useSearchParams } from "react-router";
import { auditText } from "../../client/audit-text.ts";
import { stringifyExact } from "../../client/encoding.ts";
import { timestamp } from "../../expression/quantities.ts";
import { visible } from "../../expression/visible.ts";
import { operations } from "../../generated/operations.ts";
import type { AuditEntry, ListAuditEntriesResponse } from "../../generated/types.ts";
import { api, type PageQuery, usePages } from "../data/api.ts";
import { fromField, parseInstant, toField, ZONE } from "../text/instants.ts";
import { Code } from "../ui/code.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { type FormValues, SelectField, SuggestField, submitted, TextField, TimeField } from "../ui/fields.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Notice } from "../ui/states.tsx";
import { Badge, Facts, Muted } from "../ui/values.tsx";

const OUTCOMES = ["changed", "issued", "refused"] as const;
const TONES = { changed: undefined, issued: "accent", refused: "danger" } as const;
const FILTERS = ["actor", "operation", "outcome", "catalog", "resource"];
const TIMES = ["since", "until"];

async function fetchEntries(
  search: URLSearchParams,
  { maxResults, pageToken }: PageQuery,
): Promise<ListAuditEntriesResponse & { nextPageToken: string | null }> {
  const text = (name: string): string | undefined => search.get(name) || undefined;
  const time = (name: string): number | undefined => parseInstant(text(name) ?? "");
  const page = await api.call("listAuditEntries", {
    query: {
      actor: text("actor"),
      operation: text("operation"),
      catalog: text("catalog"),
      resource: text("resource"),
      outcome: OUTCOMES.find((outcome) => outcome === text("outcome")),
      since: time("since"),
      until: time("until"),
      order: "desc",
      maxResults,
      cursor: pageToken,
    },
  });
  return { ...page, nextPageToken: page.more ? page.cursor : null };
}

function Subject({ entry }: { entry: AuditEntry }): ReactNode {
  const { catalog, resourceName } = entry;
  const text = auditText(entry);
  return (
    <div className="explained">
      <span>
        <Muted>
          {catalog}
          {catalog && resourceName && " / "}
        </Muted>
        {resourceName && visible(resourceName)}
      </span>
      {text && <p className="muted">{visible(text)}</p>}
    </div>
  );
}

function Details({ entry }: { entry: AuditEntry }): ReactNode {
  const [open, setOpen] = useState(false);
  const { operation, time, actor, catalog, resourceType, resourceName, requestId, detail } = entry;
  return (
    <>
      <button type="button" className="quiet" onClick={() => setOpen(true)}>
        Details
      </button>
      {open && (
        <Dialog className="wide" aria-label={operation} closedby="any" onClose={() => setOpen(false)}>
          <div>
            <h2>{operation}</h2>
            <Facts
              of={[
                ["Time", timestamp(time)],
                ["Actor", visible(actor ?? "–")],
                ["Catalog", catalog ?? "–"],
                ["Resource", [resourceType, resourceName].join(" ").trim() || "–"],
                ["Request", requestId ?? "–"],
              ]}
            />
            {auditText(entry) && <p>{auditText(entry)}</p>}
            {detail?.withheld === true && (
              <Notice>
                Part of this entry could tell what a table holds, and is shown only to a trusted credential.
              </Notice>
            )}
            {detail && <Code variants={{ Detail: stringifyExact(detail, 2) }} />}
            <footer>
              <button type="button" onClick={() => setOpen(false)}>
                Close
              </button>
            </footer>
          </div>
        </Dialog>
      )}
    </>
  );
}

export function AuditPage(): ReactNode {
  const [search, setSearch] = useSearchParams();
  const pages = usePages(
    ["audit", String(search)],
    (page) => fetchEntries(search, page),
    (reply) => reply.entries,
  );
  const field = (name: string): { name: string; defaultValue: string } => ({
    name,
    defaultValue: search.get(name) ?? "",
  });
  const timeField = (name: string): { name: string; defaultValue: string } => ({
    name,
    defaultValue: toField(search.get(name) ?? ""),
  });
  function apply(form: FormValues): void {
    const pairs = [
      ...FILTERS.map((name) => [name, form.text(name)]),
      ...TIMES.map((name) => [name, fromField(form.text(name), search.get(name) ?? "")]),
    ];
    const chosen = new URLSearchParams(pairs.filter(([, value]) => value?.trim()));
    if (String(chosen) === String(search)) void pages.refetch();
    else setSearch(chosen);
  }
  return (
    <Page title="Audit log" icon={ScrollText} about="Every change, issued credential and refusal, newest first.">
      <form key={String(search)} className="filters" onSubmit={submitted(apply)}>
        <TextField label="Actor" {...field("actor")} />
        <SuggestField label="Operation" {...field("operation")} suggestions={Object.keys(operations)} />
        <SelectField label="Outcome" {...field("outcome")} choices={[["", "any"], ...OUTCOMES]} />
        <TextField label="Catalog" {...field("catalog")} />
        <TextField label="Resource" {...field("resource")} placeholder="db.table" />
        <TimeField label={`From (${ZONE})`} {...timeField("since")} />
        <TimeField label={`Until (${ZONE})`} {...timeField("until")} />
        <button type="submit">Apply</button>
      </form>
      <PagedTable
        label="Audit log"
        pages={pages}
        keyOf={({ cursor }) => cursor}
        empty={
          <Empty icon={ScrollText} title="No entries match">
            Filters match whole values, and case counts. A table is found under each name that it has had.
          </Empty>
        }
        columns={[
          { head: "Time", kind: "tight", cell: ({ time }) => <Muted>{timestamp(time)}</Muted> },
          { head: "Actor", cell: ({ actor }) => actor ?? <Muted>not signed in</Muted> },
          { head: "Operation", kind: "tight", cell: ({ operation }) => <code>{operation}</code> },
          {
            head: "Resource",
            cell: (entry) => <Subject entry={entry} />,
          },
          { head: "Outcome", cell: ({ outcome }) => <Badge tone={TONES[outcome]}>{outcome}</Badge> },
          { head: "Actions", kind: "actions", cell: (entry) => <Details entry={entry} /> },
        ]}
      />
    </Page>
  );
}
