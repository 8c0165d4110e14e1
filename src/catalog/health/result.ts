import type { HealthFinding, HealthStatus } from "../../generated/types.ts";
import type { Need } from "../needs/need.ts";
import { rankOf, type Verdict } from "./finding.ts";
import type { CommitTimes } from "./rules/commit-times.ts";

/** While a finding can pass without an event, the wait for the next check doubles from the first to the longest. */
const FIRST_RETRY_MS = 60_000;
const LONGEST_RETRY_MS = 3_600_000;
/** No rule can have a table checked more often by its `dueAt`. */
const LEAST_WAIT_MS = 10_000;

/** What a check saw. Without `needs` it could not see the table, which no job should then touch. */
export interface Examination {
  readonly verdicts: readonly Verdict[];
  readonly needs?: readonly Need[];
  readonly commitTimes?: CommitTimes;
}

export interface Result {
  readonly status: HealthStatus;
  readonly rank: number;
  /** Worst first. */
  readonly findings: HealthFinding[];
  readonly needs: readonly Need[];
  readonly commitTimes: CommitTimes | undefined;
  readonly checkedAt: number;
  readonly dueAt: number | null;
  readonly retries: number;
}

export function toResult({ verdicts, needs = [], commitTimes }: Examination, retries: number, now: number): Result {
  const findings = verdicts.flatMap((verdict) => verdict.findings).sort((a, b) => rankOf(b) - rankOf(a));
  const [worst] = findings;
  const mayPass = findings.some((finding) => finding.mayPass);
  const times = verdicts.flatMap(({ dueAt }) => dueAt ?? []);
  if (mayPass) times.push(now + Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** retries));
  // Snapshots and options come from clients, and may put a time beyond any date.
  const next = Math.ceil(Math.max(now + LEAST_WAIT_MS, Math.min(...times)));
  return {
    status: worst?.severity ?? "healthy",
    rank: worst ? rankOf(worst) : 0,
    findings: findings.map(({ amount: _amount, mayPass: _mayPass, ...finding }) => finding),
    needs,
    commitTimes,
    checkedAt: now,
    dueAt: Number.isSafeInteger(next) ? next : null,
    retries: mayPass ? retries + 1 : 0,
  };
}
