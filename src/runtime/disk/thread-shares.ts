import { dirname } from "node:path";

/** More calls than this gain little in one directory, and in a hung one each would cost a thread. */
const CALLS_PER_DIRECTORY = 4;
/** The threads that must be free for each rival of a call. */
const FREE_PER_RIVAL = 2;

/**
 * Shares threads between directories, without knowing which of them are tables or mounts.
 *
 * A call's rivals are the calls in its own directory, and each busy branch of a directory above it. The more rivals it
 * has, the more threads must be free for it to start. Inside a hung mount every hung table is a rival, so the mount runs
 * out of turns while threads are left. Outside, the whole mount counts as one.
 */
export class ThreadShares {
  /** Of each busy directory: its own calls, and its children that are busy. */
  private readonly busy = new Map<string, { calls: number; branches: number }>();
  private taken = 0;

  constructor(private readonly threads: number) {}

  get isIdle(): boolean {
    return this.taken === 0;
  }

  admits(directory: string): boolean {
    let rivals = this.busy.get(directory)?.calls ?? 0;
    if (rivals >= CALLS_PER_DIRECTORY) return false;
    for (const above of upwards(directory)) rivals += this.busy.get(above)?.branches ?? 0;
    return rivals * FREE_PER_RIVAL < this.threads - this.taken;
  }

  take(directory: string): void {
    this.count(directory, 1);
  }

  release(directory: string): void {
    this.count(directory, -1);
  }

  private count(directory: string, change: 1 | -1): void {
    this.taken += change;
    for (const path of upwards(directory)) {
      const known = this.busy.get(path);
      const counts = known ?? { calls: 0, branches: 0 };
      counts[path === directory ? "calls" : "branches"] += change;
      if (counts.calls + counts.branches === 0) this.busy.delete(path);
      // It was busy and still is, so nothing changes for its parent.
      else if (known) return;
      else this.busy.set(path, counts);
    }
  }
}

/** The directory, and each one above it. */
function upwards(directory: string): string[] {
  const paths = [directory];
  for (let above = dirname(directory); above !== paths.at(-1); above = dirname(above)) paths.push(above);
  return paths;
}
