/** The measurements that are not a race between servers. */
import { partitionValue } from "./copies.ts";
import { commit, createDatabase, createTable, createUser, type Head, PARTITION_KEY } from "./dataset.ts";
import { type Schedule, type Spread, spreadOf } from "./rounds.ts";
import type { Stage } from "./stage.ts";
import { residentMb } from "./usage.ts";
import { committing, readingTables } from "./workloads.ts";

const LONG_RUN = 1_000_000;

/** Resident memory after each round of reads, commits and a change of grants, until a million have been answered. */
export async function memoryOverTime(
  stage: Stage,
  { seconds }: Schedule,
): Promise<{ requests: number; residentMb: number }[]> {
  const { admin, user, readTables, writeTables, urls, pids } = await stage.lakeward();
  const workloads = [
    await readingTables(user, "getTable", readTables),
    await readingTables(user, "getSnapshot", readTables),
    committing(user, writeTables),
  ];
  const samples = [];
  for (let requests = 0; requests < LONG_RUN; ) {
    for (const workload of workloads) for (const { accepted } of await workload(urls, seconds)) requests += accepted;
    await createUser(admin, `passer_by_${samples.length}`, [{ resource: { type: "CATALOG_ALL" }, access: "SELECT" }]);
    samples.push({ requests, residentMb: residentMb(pids[0] ?? 0, "VmRSS") });
  }
  return samples;
}

/** One client's wait for a commit that touches 1,000 partitions, and for one that touches 10,000. */
export async function wideCommits(
  stage: Stage,
  { rounds }: Schedule,
): Promise<Record<"ms1000" | "ms10000" | "ratio", Spread>> {
  const { admin, user } = await stage.lakeward();
  await createDatabase(admin, "wide");

  async function writerOf(partitions: number): Promise<() => Promise<number>> {
    const table = await createTable(admin, "wide", `p${partitions}`, [PARTITION_KEY]);
    const specs = Array.from({ length: partitions }, (_, number) => ({ [PARTITION_KEY]: partitionValue(number) }));
    let head: Head = await commit(user, table, undefined, specs);
    return async () => {
      const start = performance.now();
      head = await commit(user, table, head, specs);
      return performance.now() - start;
    };
  }

  const [narrow, wide] = [await writerOf(1_000), await writerOf(10_000)];
  const times: { narrow: number; wide: number }[] = [];
  for (let round = 0; round < rounds; round++) times.push({ narrow: await narrow(), wide: await wide() });
  return {
    ms1000: spreadOf(times.map((time) => time.narrow)),
    ms10000: spreadOf(times.map((time) => time.wide)),
    ratio: spreadOf(times.map((time) => time.wide / time.narrow)),
  };
}
