import type { Task } from "../../generated/types.ts";
import { CatalogError } from "../../paimon/errors.ts";
import type { CatalogScope } from "../core/context.ts";
import type { Pins } from "../pins/files.ts";
import { type RunningJob, runningJobOn, waitForJob } from "../state/running-job.ts";
import type { TableState } from "../state/table.ts";

// An engine decides once which files nothing needs, and then deletes them without asking us. So while a job runs, no
// change may give such files a new use. A job takes the table's hold before its engine hears of it, so a plan that finds
// no job is carried out before the engine looks.

/** Each method throws if the table's running job is in the way of that part of a change. */
export class JobGuard {
  private constructor(
    private readonly job: RunningJob | undefined,
    private readonly action: string,
  ) {}

  /** @param action What is refused, such as "create tag v1". */
  static async read({ services }: CatalogScope, held: TableState, action: string): Promise<JobGuard> {
    return new JobGuard(await runningJobOn(services.db, held.table.id), action);
  }

  /** Orphan clean-up looks at every branch. */
  private runsOn(branch: string, ...tasks: Task[]): boolean {
    const { job } = this;
    return job !== undefined && tasks.includes(job.task) && (job.branch === branch || job.task === "removeOrphans");
  }

  private refuseIf(isInTheWay: boolean, why: string): void {
    if (!this.job || !isInTheWay) return;
    throw new CatalogError("illegalState", `Cannot ${this.action} now: ${why}. ${waitForJob(this.job)}`);
  }

  needSnapshot(branch: string, id: number | bigint): void {
    const below = this.job?.expiresBelow ?? 0;
    const isExpiring = this.runsOn(branch, "expireSnapshots") && id < below;
    this.refuseIf(isExpiring, `the snapshots of branch ${branch} below ${below} are being expired`);
  }

  /** An expiry that has read the tags already would not spare a new pin's files. */
  addPins(pins: Pins): void {
    for (const branch of pins.branches()) for (const { id } of pins.added(branch)) this.needSnapshot(branch, id);
  }

  /** Makes a snapshot of a tag's. The tag may go at any time, and the engine may never see what took its place. */
  needTag(branch: string, id: number | bigint): void {
    this.needSnapshot(branch, id);
    this.refuseIf(this.runsOn(branch, "expireTags", "removeOrphans"), "its files could be taken for unused ones");
  }

  /** Copies or replaces the branch's snapshots and tags. */
  moveHistory(branch: string): void {
    const isDeleting = this.runsOn(branch, "expireSnapshots", "expireTags", "removeOrphans");
    this.refuseIf(isDeleting, `the files of branch ${branch} are being cleaned up`);
  }

  /** Without the branch's pins its expiry would delete shared files, and it would go on in a new branch of that name. */
  dropBranch(branch: string): void {
    this.refuseIf(this.runsOn(branch, "expireSnapshots", "expireTags"), `branch ${branch} is being expired`);
  }

  dropSchemas(branch: string): void {
    this.refuseIf(this.runsOn(branch, "compact"), "files are being written in the newest schema");
  }
}
