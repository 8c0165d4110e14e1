import type { ReactNode } from "react";
import { isOpen } from "../../client/maintenance-text.ts";
import { timestamp } from "../../expression/quantities.ts";
import type { Job, JobState } from "../../generated/types.ts";
import { Spinner } from "../ui/states.tsx";
import { Badge, Prose } from "../ui/values.tsx";

export const JOB_STATES: readonly JobState[] = ["queued", "running", "succeeded", "failed", "cancelled"];

const TONES = {
  queued: undefined,
  running: "accent",
  succeeded: "good",
  failed: "danger",
  cancelled: undefined,
} as const;

/** A job's state, with what it does or did, and why it waits, failed or was cancelled. */
export function JobStatus({ of: job }: { of: Job }): ReactNode {
  const { state, summary, cause, retryAt } = job;
  return (
    <div className="explained">
      <div className="row wrap">
        <Badge tone={TONES[state]}>{state}</Badge>
        {state === "running" && <Spinner />}
        {isOpen(job) && retryAt !== undefined && <span>Next attempt at {timestamp(retryAt)}</span>}
      </div>
      {summary && <Prose>{summary}</Prose>}
      {cause && <Prose>{cause}</Prose>}
    </div>
  );
}
