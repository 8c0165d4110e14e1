import { span } from "../../../expression/quantities.ts";
import { DAY, HOUR } from "../../needs/need.ts";
import type { Verdict } from "../finding.ts";

/** Commits over a shorter time, or over fewer of their usual pauses, are a load or a burst. */
const LEAST_HISTORY_MS = 3 * HOUR;
const LEAST_PAUSES = 4;
/** Commits have stopped after this many usual pauses, and never sooner than this. */
const OVERDUE_PAUSES = 3;
const LEAST_SILENCE_MS = HOUR;
/** After this long a pause is forgotten, and a table whose commits are overdue counts as retired. */
const MEMORY_MS = 28 * DAY;
const PAUSES_KEPT = 8;

/** When a branch has been written, in constant space. */
export interface Rhythm {
  readonly first: number;
  readonly last: number;
  /** The longest ones from `first` to `last`, longest first. */
  readonly pauses: readonly (readonly [length: number, end: number])[];
}

/** Commits may be left out. Pauses then seem longer than they were, which only delays the finding. */
export function withCommit(rhythm: Rhythm | undefined, time: number): Rhythm {
  if (!rhythm) return { first: time, last: time, pauses: [] };
  if (time <= rhythm.last) return rhythm;
  const pauses = [[time - rhythm.last, time] as const, ...rhythm.pauses];
  const isForgotten = ([length, end]: Rhythm["pauses"][number]): boolean =>
    time - end > Math.max(MEMORY_MS, PAUSES_KEPT * length);
  return {
    first: Math.max(rhythm.first, ...pauses.filter(isForgotten).map(([, end]) => end)),
    last: time,
    pauses: pauses
      .filter((pause) => !isForgotten(pause))
      .sort(([a], [b]) => b - a)
      .slice(0, PAUSES_KEPT),
  };
}

/** The usual pause is the longest that has come twice, such as a night or a weekend. One outage does not set it. */
export function commitsStopped(rhythm: Rhythm | undefined, now: number): Verdict {
  const [longest, usual] = rhythm?.pauses.map(([length]) => length) ?? [];
  if (!rhythm || !longest || !usual) return { findings: [] };
  const history = rhythm.last - rhythm.first - longest;
  if (history < Math.max(LEAST_HISTORY_MS, LEAST_PAUSES * usual)) return { findings: [] };

  const overdueAt = rhythm.last + Math.max(LEAST_SILENCE_MS, OVERDUE_PAUSES * usual);
  if (now < overdueAt) return { findings: [], dueAt: overdueAt };
  if (now >= overdueAt + MEMORY_MS) return { findings: [] };
  const last = `${new Date(rhythm.last).toISOString().slice(0, 16).replace("T", " ")} UTC`;
  return {
    findings: [
      {
        kind: "commitsStopped",
        severity: "warning",
        title: "Commits have stopped",
        detail: `Nothing has been written since ${last}. Until then, commits came at most ${span(usual)} apart.`,
        advice: `See whether its writer is running. If it was stopped on purpose, this passes after ${span(MEMORY_MS)}.`,
      },
    ],
    dueAt: overdueAt + MEMORY_MS,
  };
}
