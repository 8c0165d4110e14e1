import { type Int64, isKnown } from "../../expression/quantities.ts";
import type { Snapshot } from "../../generated/types.ts";

export interface Interval {
  readonly start: number;
  readonly commits: number;
  /** After the last commit so far. Null if that commit did not say. */
  readonly rows: Int64 | null;
}

export interface Timeline {
  /** The length of each interval, in milliseconds. */
  readonly step: number;
  readonly intervals: readonly Interval[];
}

type Commit = Pick<Snapshot, "id" | "timeMillis" | "totalRecordCount">;

const MOST_INTERVALS = 48;
const DAY = 86_400_000;
const STEPS = [1, 5, 15, 60, 300, 900, 3_600, 10_800, 21_600, 43_200].map((seconds) => seconds * 1_000);

/** Counts commits in intervals of a round length, with none left out between the first commit and the last. */
export function timeline(snapshots: readonly Commit[]): Timeline {
  const ordered = snapshots.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const times = ordered.map(({ timeMillis }) => Number(timeMillis));
  const first = times.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  const last = times.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY);
  const least = (last - first) / MOST_INTERVALS;
  const step = STEPS.find((length) => length >= least) ?? Math.ceil(least / DAY) * DAY;
  const intervals: Interval[] = [];
  for (let slot = Math.floor(first / step); slot <= Math.floor(last / step); slot++) {
    const inside = ordered.filter(({ timeMillis }) => Math.floor(Number(timeMillis) / step) === slot);
    const rows = inside.length > 0 ? inside.at(-1)?.totalRecordCount : intervals.at(-1)?.rows;
    intervals.push({ start: slot * step, commits: inside.length, rows: isKnown(rows) ? rows : null });
  }
  return { step, intervals };
}
