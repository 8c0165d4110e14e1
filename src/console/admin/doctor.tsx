import { useQueryClient } from "@tanstack/react-query";
import { CircleCheck, Library, Stethoscope } from "lucide-react";
import { type ReactNode, useState } from "react";
import { userMessage } from "../../client/user-message.ts";
import { count } from "../../expression/quantities.ts";
import { visible } from "../../expression/visible.ts";
import type { Finding, RunDoctorRequest } from "../../generated/types.ts";
import { useCatalogs } from "../catalog/known-catalogs.ts";
import { api } from "../data/api.ts";
import { Action } from "../ui/action.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { Choices } from "../ui/fields.tsx";
import { Section } from "../ui/page.tsx";
import { Empty, Notice } from "../ui/states.tsx";
import { useSubmission } from "../ui/submission.ts";
import { Badge, Muted, Prose } from "../ui/values.tsx";

async function runDoctor(request: RunDoctorRequest, onProgress?: (checked: number) => void): Promise<Finding[]> {
  const findings: Finding[] = [];
  let checked = 0;
  for (let body = request; ; ) {
    const page = await api.call("runDoctor", { body });
    findings.push(...page.findings);
    checked += page.checked;
    onProgress?.(checked);
    if (page.nextPageToken === null) return findings;
    body = { ...request, pageToken: page.nextPageToken };
  }
}

function AcceptLoss({ of: { catalog, lossIn }, after }: { of: Finding; after(): void }): ReactNode {
  if (!lossIn) return null;
  return (
    <Action
      label="Accept loss"
      look="quiet"
      destructive
      title={`Give up the missing files of ${visible(lossIn.database)}.${visible(lossIn.table)}?`}
      about="It carries on from what storage still holds. This covers all its branches, and tables of that name in the trash. If its storage is only unmounted, or still being copied, wait instead."
      confirm={lossIn.table}
      done="Loss accepted"
      run={async () => {
        const refused = (await runDoctor({ catalog, ...lossIn, acceptLoss: true })).find((one) => one.lossIn);
        if (refused) throw new Error(refused.detail);
        after();
      }}
    />
  );
}

export function Doctor(): ReactNode {
  const queries = useQueryClient();
  const [checked, setChecked] = useState(0);
  const [catalog, setCatalog] = useState("");
  const catalogs = useCatalogs().data?.map(({ name }) => name) ?? [];
  const run = useSubmission({
    mutationFn(repair: boolean) {
      setChecked(0);
      return runDoctor({ catalog: catalog || undefined, repair }, setChecked);
    },
    onSuccess: () => queries.invalidateQueries(),
  });
  const progress = `Tables checked: ${count(checked)}`;
  return (
    <Section
      title="Doctor"
      about="Compares catalogs with storage. A repair makes the database follow storage, and finishes interrupted changes."
      actions={
        <>
          <label className="filter picker">
            <Library size={14} />
            <select
              aria-label="Catalog to check"
              value={catalog}
              disabled={run.isBusy}
              onChange={(event) => {
                setCatalog(event.target.value);
                run.reset();
              }}
            >
              <Choices of={[["", "All catalogs"], ...catalogs]} />
            </select>
          </label>
          {run.data?.some(({ repaired }) => !repaired) && (
            <button type="button" onClick={() => run.submit(true)}>
              Repair
            </button>
          )}
          <button type="button" className="primary" disabled={run.isBusy} onClick={() => run.submit(false)}>
            <Stethoscope size={14} />
            Run doctor
          </button>
        </>
      }
    >
      {run.isBusy && <p role="status">{progress}…</p>}
      {run.error && <Notice tone="danger">{userMessage(run.error)}</Notice>}
      {run.data && (
        <DataTable
          label="Findings"
          rows={run.data.map((finding, at) => ({ ...finding, at }))}
          keyOf={({ at }) => at}
          empty={
            <Empty icon={CircleCheck} title="The database and storage agree">
              {progress}
            </Empty>
          }
          columns={[
            { head: "Catalog", cell: ({ catalog }) => <Muted>{catalog}</Muted> },
            { head: "Subject", cell: ({ subject }) => <strong className="explained">{visible(subject)}</strong> },
            {
              head: "Problem",
              cell: ({ problem, detail, repaired }) => (
                <div className="explained">
                  <div className="row">
                    <Badge tone="warning">{problem.replaceAll(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}</Badge>
                    {repaired && <Badge tone="good">repaired</Badge>}
                  </div>
                  <Prose>{detail}</Prose>
                </div>
              ),
            },
            {
              head: "Actions",
              kind: "actions",
              cell: (one) => <AcceptLoss of={one} after={() => run.submit(false)} />,
            },
          ]}
        />
      )}
    </Section>
  );
}
