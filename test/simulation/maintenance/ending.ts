import { isDeepStrictEqual } from "node:util";
import type { HealthFinding, TableHealth } from "../../../src/generated/types.ts";
import type { Table } from "../model.ts";
import type { Stage } from "../stage.ts";

const MOST_SWEEPS = 60;
const SWEEP_EVERY_MS = 10_000;
const LONGEST_PAUSE_MS = 130_000;

/** When each open job and each check that is owed comes next. A check's time is by a replica's clock. */
const PENDING = `select next_at::float as at from jobs where next_at is not null
  union all select claimed_until from health where changed or claimed_until is not null or checked_at is null
  union all select greatest(due_at, claimed_until) from health where status = 'unknown' and retries < 3`;

/** Sweeps until maintenance has nothing left to do. Call it once faults have stopped. */
export async function finishJobs({
  world,
  cluster,
  database,
}: Pick<Stage, "world" | "cluster" | "database">): Promise<void> {
  for (let sweeps = 0, idle = 0; sweeps < MOST_SWEEPS; sweeps++) {
    await cluster.sweep();
    const pending = database.rows<{ at: number | null }>(PENDING).map(({ at }) => (at ?? 0) - world.now);
    // What one sweep finds out, the scheduler may act on only in the next.
    idle = pending.length === 0 ? idle + 1 : 0;
    if (idle === 2) return;
    await world.sleep(idle > 0 ? SWEEP_EVERY_MS : Math.max(SWEEP_EVERY_MS, Math.min(LONGEST_PAUSE_MS, ...pending)));
  }
  const open = database.rows("select task, state, cause from jobs where state in ('queued', 'running')");
  world.check(false, "recovery", `Maintenance does not come to rest. Its open jobs are ${JSON.stringify(open)}.`);
}

/** What events and timers have kept up to date is what a check finds now. */
export async function checkHealth({ world, cluster, database, gateway }: Stage, table: Table): Promise<void> {
  world.check(!gateway.isBusy, "one job, one table", "The engine runs a job that has ended.");
  for (const { name, address } of table.state === "live" ? table.branches.values() : []) {
    const [stored] = database.rows<{ findings: HealthFinding[] }>(
      "select findings::json from health join branches b on b.id = branch_id where b.table_id = $1 and name = $2",
      table.id,
      name,
    );
    const call = { operation: "getTableHealth", path: { table: address }, label: address } as const;
    const { body: fresh } = await cluster.send<TableHealth>(call);
    const [was, is] = [stored, fresh].map((health) => health?.findings.map(({ kind }) => kind).sort());
    world.check(is !== undefined && isDeepStrictEqual(was, is), "current health", `${address} has ${is}, not ${was}.`);
  }
}
