import { execFile } from "node:child_process";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { collect } from "../../src/cli/remote/output.ts";
import { isOpen } from "../../src/client/maintenance-text.ts";
import { paginate } from "../../src/client/paging.ts";
import { TASKS } from "../../src/expression/tasks.ts";
import { BYTECODE, newestPypaimon } from "../engines/suites.ts";
import { clientOf, type Endpoint } from "./dataset.ts";
import { rounded } from "./report.ts";
import { type Schedule, spreadOf } from "./rounds.ts";
import type { Stage } from "./stage.ts";

const COMMITS = 1_000;
const TABLE = { prefix: "default", catalog: "default", database: "default", table: "events" };
const MOST_WAIT_MS = 20 * 60_000;

interface Scan {
  readonly seconds: number[];
  readonly files: number;
  readonly rows: number;
  readonly digest: string;
}

type Figures = Record<"rows" | "dataFiles" | "kibibytes" | "snapshots" | "scanMs" | "fastestMs" | "slowestMs", number>;

async function pypaimon({ url, token }: Endpoint, action: "write" | "scan", count: number): Promise<string> {
  const python = await newestPypaimon(new AbortController().signal);
  const env = { ...process.env, ...BYTECODE, LAKEWARD_URI: url, LAKEWARD_TOKEN: token };
  const args = [join(import.meta.dirname, "small-commits.py"), action, String(count)];
  return (await promisify(execFile)(python, args, { env })).stdout;
}

async function measure(admin: Endpoint, rounds: number): Promise<{ digest: string; figures: Figures }> {
  const { seconds, files, rows, digest }: Scan = JSON.parse(await pypaimon(admin, "scan", rounds));
  const { call } = clientOf(admin);
  const snapshots = await collect(
    paginate("snapshots", (pageToken) => call("listSnapshots", { path: TABLE, query: { pageToken } })),
  );
  const { fileSizeInBytes } = (await call("getLatestSnapshot", { path: TABLE })).snapshot;
  const { median, min, max } = spreadOf(seconds.map((time) => rounded(time * 1_000)));
  const size = {
    rows,
    dataFiles: files,
    kibibytes: rounded(Number(fileSizeInBytes) / 1_024),
    snapshots: snapshots.length,
  };
  return { digest, figures: { ...size, scanMs: median, fastestMs: min, slowestMs: max } };
}

/** Sets a policy, and waits until it has nothing left to do. */
async function maintain(admin: Endpoint): Promise<void> {
  const { call } = clientOf(admin);
  const body = { tasks: [...TASKS] };
  await call("setMaintenancePolicy", { path: TABLE, body });
  for (const until = Date.now() + MOST_WAIT_MS; Date.now() < until; await setTimeout(2_000)) {
    const { jobs } = await call("listJobs", { path: TABLE });
    const failed = jobs.find(({ state }) => state === "failed");
    if (failed) throw new Error(`The job ${failed.task} failed: ${failed.cause}`);
    if (jobs.some(isOpen)) continue;
    const query = { database: TABLE.database, table: TABLE.table };
    if ((await call("previewMaintenance", { path: TABLE, query, body })).tasks.length === 0) return;
  }
  throw new Error("The policy has not finished with the table.");
}

/** A table of small pypaimon commits, before and after a policy has had the local engine maintain it. */
export async function maintenanceEffect(
  stage: Stage,
  { rounds, shrink }: Schedule,
): Promise<Record<"before" | "after", Figures>> {
  const { admin } = await stage.startOnPostgres("effect");
  await pypaimon(admin, "write", Math.ceil(COMMITS / shrink));
  const before = await measure(admin, rounds);
  const engine = await stage.startCommand("engine", ["engines", "local", `--uri=${admin.url}`]);
  await maintain(admin).finally(engine.stop);
  const after = await measure(admin, rounds);
  if (after.digest !== before.digest) throw new Error("Maintenance changed the table's rows.");
  return { before: before.figures, after: after.figures };
}
