import { ListChecks } from "lucide-react";
import { type ReactNode, useState } from "react";
import { effects, isOpen, TASK_TEXT } from "../../client/maintenance-text.ts";
import type { Job, JobState } from "../../generated/types.ts";
import { api, usePages } from "../data/api.ts";
import { BranchLink } from "../ui/branch-link.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { Dialog, Footer } from "../ui/dialog.tsx";
import { Choices } from "../ui/fields.tsx";
import { Section } from "../ui/page.tsx";
import { Empty } from "../ui/states.tsx";
import { When } from "../ui/values.tsx";
import { JobProgress } from "./job.tsx";
import { JOB_STATES, JobStatus } from "./job-state.tsx";
import { type Place, whereText } from "./place.ts";

const PAGE_SIZE = 25;
const BUSY_REFRESH_MS = 2_000;
/** A policy may queue a job at any time. */
const IDLE_REFRESH_MS = 10_000;

function JobDialog({ catalog, job, close }: { catalog: string; job: Job; close(): void }): ReactNode {
  const title = `${TASK_TEXT[job.task].label} on ${whereText(job)}`;
  return (
    <Dialog aria-label={title} className="wide" onClose={close}>
      <div>
        <h2>{title}</h2>
        <JobProgress catalog={catalog} job={job} />
        <Footer>
          <button type="button" className="primary" onClick={close}>
            Done
          </button>
        </Footer>
      </div>
    </Dialog>
  );
}

export function Jobs({ place, actions }: { place: Place; actions?: ReactNode }): ReactNode {
  const { catalog, database, table } = place;
  const [state, setState] = useState<JobState>();
  const [shown, setShown] = useState<Job>();
  const pages = usePages(
    ["jobs", place, state],
    (page) => api.call("listJobs", { path: { catalog }, query: { ...page, database, table, state } }),
    (reply) => reply.jobs,
    { maxResults: PAGE_SIZE, refreshMs: (jobs) => (jobs.some(isOpen) ? BUSY_REFRESH_MS : IDLE_REFRESH_MS) },
  );
  return (
    <Section
      title="Jobs"
      actions={
        <>
          <select
            aria-label="State"
            onChange={({ target }) => setState(JOB_STATES.find((each) => each === target.value))}
          >
            <Choices of={[["", "Any state"], ...JOB_STATES]} />
          </select>
          {actions}
        </>
      }
    >
      <PagedTable
        label="Jobs"
        pages={pages}
        keyOf={({ id }) => id}
        empty={
          <Empty icon={ListChecks} title={`No ${state ?? ""} jobs to show`}>
            A policy starts jobs as tables need them, and “Run now” on a health finding starts one at once.
          </Empty>
        }
        columns={[
          { head: "Task", kind: "tight", cell: ({ task }) => TASK_TEXT[task].label },
          { head: "Table", cell: (job) => <BranchLink catalog={catalog} to={job} /> },
          { head: "State", kind: "roomy", cell: (job) => <JobStatus of={job} /> },
          {
            head: "Effect",
            kind: "tight",
            cell: (job) => effects(job).map((effect) => <div key={effect}>{effect}</div>),
          },
          { head: "Requested", kind: "tight", cell: ({ createdAt }) => <When time={createdAt} /> },
          {
            head: "Actions",
            kind: "actions",
            cell: (job) => (
              <button type="button" className="quiet" onClick={() => setShown(job)}>
                {isOpen(job) ? "Follow" : "Details"}
              </button>
            ),
          },
        ]}
      />
      {shown && <JobDialog catalog={catalog} job={shown} close={() => setShown(undefined)} />}
    </Section>
  );
}
