import { useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { isOpen } from "../../client/maintenance-text.ts";
import { userMessage } from "../../client/user-message.ts";
import { bytes, count, span, timestamp } from "../../expression/quantities.ts";
import { visible } from "../../expression/visible.ts";
import type { Job } from "../../generated/types.ts";
import { api, isRefusal } from "../data/api.ts";
import { mayRunJobs, useRightsOn } from "../data/rights.ts";
import { DataTable } from "../ui/data-table.tsx";
import { Notice } from "../ui/states.tsx";
import { useSubmission } from "../ui/submission.ts";
import { type Fact, Facts } from "../ui/values.tsx";
import { JobStatus } from "./job-state.tsx";

const POLL_MS = 1_000;

interface JobProps {
  catalog: string;
  job: Job;
}

function Effect({ of: { before, after } }: { of: Job }): ReactNode {
  const rows = [before && { when: "Before", ...before }, after && { when: "After", ...after }];
  return (
    <DataTable
      label="Effect"
      rows={rows.filter((row) => row !== undefined)}
      keyOf={({ when }) => when}
      columns={[
        { head: "The table", cell: ({ when }) => when },
        { head: "Files", kind: "number", cell: ({ fileCount }) => count(fileCount) },
        { head: "Size", kind: "number", cell: ({ fileSizeInBytes }) => bytes(fileSizeInBytes) },
        { head: "Snapshots", kind: "number", cell: ({ snapshotCount }) => count(snapshotCount) },
      ]}
    />
  );
}

function factsOf({ id, copyId, requestedBy, createdAt, engine, attempts, startedAt, endedAt }: Job): Fact[] {
  const facts: Fact[] = [["Requested", `${timestamp(createdAt)} by ${visible(requestedBy)}`]];
  if (engine) facts.push(["Engine", engine]);
  if (copyId) facts.push(["Copy", <code key="copy">{copyId}</code>]);
  if (attempts > 1) facts.push(["Attempts", count(attempts)]);
  if (startedAt && endedAt) facts.push(["Took", span(endedAt - startedAt)]);
  return [...facts, ["Id", <code key="id">{id}</code>]];
}

function Cancel({ catalog, job: { id, database, table } }: JobProps): ReactNode {
  const rights = useRightsOn(catalog, { type: "TABLE", database, table }).data;
  const cancel = useSubmission({ mutationFn: () => api.call("cancelJob", { path: { catalog, id } }) });
  return (
    <>
      <div className="row">
        <p className="muted">The job goes on if you close this.</p>
        {rights && mayRunJobs(rights) && (
          <button
            type="button"
            className="destructive end"
            disabled={cancel.isBusy || cancel.isSuccess}
            onClick={() => cancel.submit()}
          >
            Cancel job
          </button>
        )}
      </div>
      {cancel.error && <Notice tone="danger">{userMessage(cancel.error)}</Notice>}
    </>
  );
}

/** Follows a job until it ends, and then has the page behind it fetched again. */
export function JobProgress({ catalog, job: first }: JobProps): ReactNode {
  const queries = useQueryClient();
  const { data: job, error } = useQuery({
    queryKey: ["job", catalog, first.id],
    queryFn: () => api.call("getJob", { path: { catalog, id: first.id } }),
    initialData: first,
    gcTime: 0,
    refetchInterval: ({ state }) => isOpen(state.data ?? first) && !isRefusal(state.error) && POLL_MS,
  });
  const hasEnded = isOpen(first) && !isOpen(job);
  useEffect(() => {
    if (hasEnded) void queries.invalidateQueries();
  }, [hasEnded, queries]);
  return (
    <>
      <div role="status">
        <JobStatus of={job} />
      </div>
      {error && isOpen(job) && <Notice tone="danger">This may be out of date. {userMessage(error)}</Notice>}
      <Effect of={job} />
      <Facts of={factsOf(job)} />
      {isOpen(job) && <Cancel catalog={catalog} job={job} />}
    </>
  );
}
