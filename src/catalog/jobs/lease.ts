import { and, eq, type SQL } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import { fromNow } from "../../db/clock.ts";
import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import type { Replica } from "../../db/replica.ts";
import { type JobRow, jobs } from "../../db/schema/jobs.ts";
import { attempt } from "../core/failures.ts";

// A replica holds a running job for one step. The lease lives in the job's row, and lasts until `nextAt`.

const LEASE_MS = 20_000;
const RENEW_EVERY_MS = 5_000;

export type JobChanges = PgUpdateSetSource<typeof jobs>;

export interface Lease {
  readonly holder: string;
  /** As it was last read or written. */
  job: JobRow;
}

/** Another replica has taken the job over. */
export class JobLost extends Error {}

/** Undefined unless the job meets the condition. */
export async function tryLease(
  db: Database,
  holder: string,
  where: SQL | undefined,
  changes: JobChanges = {},
): Promise<Lease | undefined> {
  const values = { ...changes, holder, nextAt: fromNow(LEASE_MS) };
  const [job] = await db.update(jobs).set(values).where(where).returning();
  return job && { holder, job };
}

function heldBy({ job, holder }: Lease): SQL | undefined {
  return and(eq(jobs.id, job.id), eq(jobs.holder, holder));
}

/** The one way to write a running job. It throws `JobLost`, and so rolls back a transaction that begins with it. */
export async function save(db: Database, lease: Lease, changes: JobChanges): Promise<void> {
  const [job] = await db.update(jobs).set(changes).where(heldBy(lease)).returning();
  if (!job) throw new JobLost();
  lease.job = job;
}

/** Ends the step. Any replica may take the next. */
export function release(db: Database, lease: Lease, changes: JobChanges = {}): Promise<void> {
  return save(db, lease, { ...changes, holder: null, nextAt: databaseNow });
}

/** Renews the lease until the step ends, so that a slow engine is not taken for a dead replica. */
export async function whileRenewing(replica: Replica, lease: Lease, step: () => Promise<void>): Promise<void> {
  let ended = false;
  void attempt(replica, "renew a job's lease", async () => {
    do await replica.sleep(RENEW_EVERY_MS);
    while (!ended && (await tryLease(replica.db, lease.holder, heldBy(lease))));
  });
  try {
    await step();
  } catch (error) {
    if (!(error instanceof JobLost)) throw error;
  } finally {
    ended = true;
  }
}
