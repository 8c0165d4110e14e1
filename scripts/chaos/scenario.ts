import { bearer } from "../../src/client/auth.ts";
import { type Client, createClient } from "../../src/client/client.ts";
import { messageOf } from "../../src/paimon/errors.ts";
import type { Deployment, Site } from "./deployments.ts";
import { until } from "./faults.ts";
import { startFlink } from "./flink.ts";
import type { Ledger, TableLedger } from "./ledger.ts";
import { FaultyProxy } from "./proxy.ts";
import { doctorFindings, verifyTable } from "./verify.ts";
import { HABITS, type Workplace, Writer } from "./writer.ts";

/** The faults are spread evenly over the commits. */
export interface Size {
  readonly tables: number;
  readonly commits: number;
  readonly faults: number;
  readonly flink?: boolean;
}

export interface Outcome {
  readonly ledger: Ledger;
  /** By kind of fault, the milliseconds from its end until every table and every server had taken a new commit. */
  readonly recoveries: Map<string, number[]>;
  readonly mishandled: number;
  readonly crashes: number;
}

const SHARE_WITH_FAULTS = 0.9;

const FIELDS = [
  { name: "id", type: "BIGINT" },
  { name: "dt", type: "STRING" },
];

async function createTable(admin: Client, name: string): Promise<TableLedger> {
  const path = { prefix: "default", database: "default" };
  const identifier = { database: "default", object: name };
  await admin.call("createTable", { path, body: { identifier, schema: { fields: FIELDS, partitionKeys: ["dt"] } } });
  const { id, path: location } = await admin.call("getTable", { path: { ...path, table: name } });
  return { name, id, location, commits: [], options: [], head: 0, lastCommit: 0 };
}

/** One table in eight has a writer of every kind, and each of the others has a single one. */
function writersOf(place: Workplace): Writer[] {
  return place.ledger.tables.flatMap((table, at) => {
    const habits = HABITS.filter((_, kind) => at % 8 === 0 || kind === at % HABITS.length);
    return habits.map((each) => new Writer(place, table, each));
  });
}

async function recovery({ proxy, ledger }: Workplace, fault: string): Promise<number> {
  const since = performance.now();
  await until(
    `commits on every table and every server after "${fault}"`,
    () =>
      ledger.tables.every(({ lastCommit }) => lastCommit > since) &&
      proxy.replicas.every((replica) => (proxy.lastCommit.get(replica) ?? 0) > since),
  );
  return performance.now() - since;
}

async function strike(
  place: Workplace,
  { faults }: Deployment,
  size: Size,
  recoveries: Outcome["recoveries"],
): Promise<void> {
  const { ledger } = place;
  const reach = async (share: number): Promise<void> => {
    while (ledger.finished < share * size.commits) {
      const before = ledger.finished;
      await until("another commit", () => ledger.finished > before);
    }
  };

  const rounds = Array.from({ length: size.faults }, () => faults).flat();
  for (const [at, [name, cause]] of rounds.slice(0, size.faults).entries()) {
    if (ledger.violations.length > 0) return;
    await reach(((at + 1) / size.faults) * SHARE_WITH_FAULTS);
    await cause(place);
    recoveries.set(name, [...(recoveries.get(name) ?? []), await recovery(place, name)]);
    if (at % 10 === 9) console.log(`  ${at + 1} faults, ${ledger.finished} commits`);
  }
  await reach(1);
}

/** Writes through the deployment's faults, and then checks every promise that was made. */
export async function runScenario(site: Site, deployment: Deployment, size: Size): Promise<Outcome> {
  const { replicas, readFile, writeFile, minio } = deployment;
  const admin = createClient({ uri: replicas[0]?.origin ?? "", auth: bearer(site.adminToken) });
  const tables = await Promise.all(Array.from({ length: size.tables }, (_, at) => createTable(admin, `t${at}`)));
  const ledger: Ledger = { tables, violations: [], finished: 0, foundOnStorage: 0, failures: 0 };
  const proxy = new FaultyProxy(replicas);
  const place = { proxy, token: site.adminToken, readFile, writeFile, ledger };
  const endFlink = size.flink && minio ? await startFlink(site, place, minio) : undefined;
  // A step that fails is one more violation, and the steps after it still gather their evidence.
  const failed = (error: unknown): number => ledger.violations.push(messageOf(error));
  const found = (violations: readonly string[]): number => ledger.violations.push(...violations.slice(0, 100));

  const stop = new AbortController();
  let writing = 0;
  for (const writer of writersOf(place)) {
    writing++;
    writer
      .run(stop.signal)
      .catch((error: unknown) => ledger.violations.push(`A writer failed: ${messageOf(error)}`))
      .finally(() => writing--);
  }
  const recoveries: Outcome["recoveries"] = new Map();
  await strike(place, deployment, size, recoveries).catch(failed);
  stop.abort();
  await until("the writers' last commits", () => writing === 0).catch(failed);
  await proxy.drain();

  await Promise.all([endFlink?.(), ...tables.map((table) => verifyTable(admin, readFile, table).then(found, failed))]);
  await doctorFindings(admin).then(found, failed);
  const crashes = replicas.reduce((count, replica) => count + replica.crashes, 0);
  if (crashes > 0 && !deployment.mayEnd) ledger.violations.push(`A server ended by itself, ${crashes} times.`);
  ledger.violations.push(...proxy.hangs);
  return { ledger, recoveries, mishandled: proxy.mishandled, crashes };
}
