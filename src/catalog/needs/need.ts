import type { Work } from "../../engines/work.ts";
import type { EngineKind, Task } from "../../generated/types.ts";

/** What one task would do to one branch of a table now. */
export interface Need {
  readonly task: Task;
  /** A sentence with the figures, such as "540 files in 60 partitions average 1.2 KB." */
  readonly detail: string;
  /** How much there is to do: files, snapshots, manifests, partitions or tags. A run that works makes it smaller. */
  readonly amount: number;
  /** It is worth a job of its own. A smaller need is met only on request. */
  readonly due: boolean;
  /** Why no policy starts it, such as a writer that compacts the table itself. */
  readonly leftAlone?: string;
  /** Set if only this kind of engine can do it. */
  readonly onlyOn?: EngineKind;
}

/** The next run for a need, as the table is now. */
export interface Plan {
  readonly need: Need;
  readonly work: Work;
  /** For snapshot expiry: no snapshot from this id on can go. */
  readonly expiresBelow?: number;
}
