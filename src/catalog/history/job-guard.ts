import type { JobTask } from "../../generated/types.ts";
import { CatalogError } from "../../paimon/errors.ts";
import type { CatalogScope } from "../core/context.ts";
import type { Pins } from "../pins/files.ts";
import { type ActiveJob, activeJobsOn, waitForJob } from "../state/active-jobs.ts";
import type { TableState } from "../state/table.ts";

// An engine decides once which files nothing needs, and then deletes them without asking us. So while a job runs, no
// change may give such files a new use. A job takes the table's hold before its engine hears of it, so a plan that finds
// no job is carried out before the engine looks.

/** Each method throws if a job is in the way of that part of a change. */
export class JobGuard {
  private constructor(
    private readonly jobs: readonly ActiveJob[],
    private readonly action: string,
  ) {}

  /** @param action What is refused, such as "create tag v1". */
  static async read({ services }: CatalogScope, held: TableState, action: string): Promise<JobGuard> {
    return new JobGuard(await activeJobsOn(services.db, held.table.id), action);
  }

  /** Orphan clean-up looks at every branch. */
  private on(branch: string, ...tasks: JobTask[]): ActiveJob[] {
    return this.jobs.filter(
      (job) => tasks.includes(job.task) && (job.branch === branch || job.task === "removeOrphans"),
    );
  }

  private refuseFor([job]: readonly ActiveJob[], why: string): void {
    if (job) throw new CatalogError("illegalState", `Cannot ${this.action} now: ${why}. ${waitForJob(job)}`);
  }

  needSnapshot(branch: string, id: number | bigint): void {
    const expiries = this.on(branch, "expireSnapshots").filter(({ expiresBelow }) => id < (expiresBelow ?? 0));
    this.refuseFor(expiries, `the snapshots of branch ${branch} below ${expiries[0]?.expiresBelow} are being expired`);
  }

  /** An expiry that has read the tags already would not spare a new pin's files. */
  addPins(pins: Pins): void {
    for (const branch of pins.branches()) for (const { id } of pins.added(branch)) this.needSnapshot(branch, id);
  }

  /** Makes a snapshot of a tag's. The tag may go at any time, and the engine may never see what took its place. */
  needTag(branch: string, id: number | bigint): void {
    this.needSnapshot(branch, id);
    this.refuseFor(this.on(branch, "expireTags", "removeOrphans"), "its files could be taken for unused ones");
  }

  /** The engine deletes tags by name, and would delete a new tag that took the name of this one. */
  dropTag(branch: string): void {
    this.refuseFor(this.on(branch, "expireTags"), `the tags of branch ${branch} are being expired`);
  }

  /** Copies or replaces the branch's snapshots and tags. */
  moveHistory(branch: string): void {
    const deleting = this.on(branch, "expireSnapshots", "expireTags", "removeOrphans");
    this.refuseFor(deleting, `the files of branch ${branch} are being cleaned up`);
  }

  /** Without the branch's pins its expiry would delete shared files, and it would go on in a new branch of that name. */
  dropBranch(branch: string): void {
    this.refuseFor(this.on(branch, "expireSnapshots", "expireTags"), `branch ${branch} is being expired`);
  }

  dropSchemas(branch: string): void {
    this.refuseFor(this.on(branch, "compact"), "files are being written in the newest schema");
  }
}
