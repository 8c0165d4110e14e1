import type { Snapshot } from "../../../generated/types.ts";
import { MINUTE } from "../../needs/need.ts";
import type { Subject } from "../../needs/subject.ts";
import { type Rhythm, withCommit } from "./rhythm.ts";

/** Pauses up to this long all give the same finding, so the commits within one need not be read. */
const SHORT_PAUSE_MS = 20 * MINUTE;
const SAMPLES = 12;
/** How far a write is looked for below a compaction. Maintenance makes a few snapshots in a row. */
const LOOK_BACK = 8;

/** What has been learnt from a branch's snapshots up to `snapshotId`. It is stored, since they expire. */
export interface CommitTimes {
  readonly snapshotId: number;
  readonly rhythm?: Rhythm | undefined;
}

const isWrite = ({ commitKind }: Snapshot): boolean => commitKind === "APPEND" || commitKind === "OVERWRITE";

/** At most `SAMPLES` of the ids, evenly spread, with the first. */
function spread(ids: readonly number[]): number[] {
  const stride = Math.ceil(ids.length / SAMPLES);
  return ids.filter((_, at) => at % stride === 0);
}

/** Adds the commits since the last check. For a table that is written steadily, that reads no file. */
export async function readCommitTimes(subject: Subject, known: CommitTimes): Promise<CommitTimes> {
  const { head, headId } = subject.state.branch;
  if (head === null) return { snapshotId: 0 };
  if (headId === known.snapshotId) return known;
  const floor = Math.min(known.snapshotId, headId - 1);

  async function writeAtOrBelow(top: number, bottom: number): Promise<number | undefined> {
    for (let id = top; id > Math.max(bottom, top - LOOK_BACK); id--) {
      const snapshot = await subject.snapshot(id);
      if (!snapshot) break;
      // A writer's clock may be ahead.
      if (isWrite(snapshot)) return Math.min(subject.now, Number(snapshot.timeMillis));
    }
    return undefined;
  }

  const newest = await writeAtOrBelow(headId, floor);
  const isClose = (earlier: number | undefined): boolean =>
    newest !== undefined && earlier !== undefined && newest - earlier <= SHORT_PAUSE_MS;
  const times = [newest];
  if (headId - floor > 1 && !isClose(known.rhythm?.last)) {
    const [first, ...rest] = spread((await subject.snapshotIds()).filter((id) => id > floor && id < headId));
    const oldest = first === undefined ? undefined : await writeAtOrBelow(first, first - 1);
    const between = isClose(oldest) ? [] : await Promise.all(rest.map((id) => writeAtOrBelow(id, id - 2)));
    times.unshift(oldest, ...between);
  }
  const rhythm = times.filter((time) => time !== undefined).reduce(withCommit, known.rhythm);
  return { snapshotId: headId, rhythm };
}
