import { expect, onTestFinished, test } from "vitest";
import { startLocalEngine } from "../../../scripts/services/local-engine.ts";
import { startSparkConnect } from "../../../scripts/services/spark-connect.ts";
import { apiOf } from "../../support/api.ts";
import { serve } from "../../support/process.ts";
import { scratchDirectory } from "../../support/scratch.ts";
import { ADMIN_TOKEN } from "../../support/server.ts";
import { openGate } from "./gate.ts";
import { usePypaimon } from "./pypaimon.ts";
import { ENGINE_URLS, ENGINES, endOf, jobsOf, KEYED, smallCommits, snapshotsOf, writtenTable } from "./tables.ts";

const pypaimon = usePypaimon();
const COMMITS = smallCommits(6);
const portOf = (url: string) => new URL(url).port;

/** A server of the test's own, with a compaction on each engine whose commit is held. */
async function midJob() {
  const launch = { cwd: scratchDirectory(), env: { LAKEWARD_ADMIN_TOKEN: ADMIN_TOKEN } };
  const server = await serve([], launch);
  const admin = apiOf(server.url, ADMIN_TOKEN);
  const gate = await openGate(admin);
  onTestFinished(gate.close);
  const tables = await Promise.all(ENGINES.map(() => writtenTable(pypaimon, admin, KEYED, COMMITS)));
  const releases = await Promise.all(ENGINES.map((kind, at) => gate.compactUntilCommit(tables[at], kind)));
  return { server, launch, tables, releases };
}

async function expectCompactedOnce(tables, attempts) {
  for (const table of tables) {
    expect(await endOf(table, "compact")).toMatchObject({ state: "succeeded", attempts, after: { fileCount: 1 } });
    expect(await jobsOf(table)).toHaveLength(1);
    expect((await snapshotsOf(table)).filter(({ commitKind }) => commitKind === "COMPACT")).toHaveLength(1);
    expect(await pypaimon("read", table, {})).toEqual(COMMITS.flat());
  }
}

test("the server is killed mid-job, and the next one sees the same runs to their end", async () => {
  const { server, launch, tables, releases } = await midJob();
  await server.stop("SIGKILL");
  await serve(["--port", portOf(server.url)], launch);
  for (const release of releases) release();
  await expectCompactedOnce(tables, 1);
});

test("the engines are killed mid-job, and run it again once they are back", async () => {
  const { server, tables } = await midJob();
  for (const pid of JSON.parse(process.env.LAKEWARD_TEST_ENGINE_PIDS)) process.kill(pid, "SIGKILL");
  const restarts = [
    startLocalEngine(server.url, ADMIN_TOKEN, ["--port", portOf(ENGINE_URLS.flink)]),
    startSparkConnect({ "spark.connect.grpc.binding.port": portOf(ENGINE_URLS.spark) }),
  ];
  onTestFinished(async () => void (await Promise.allSettled(restarts.map(async (engine) => (await engine).stop()))));
  await Promise.all(restarts);
  await expectCompactedOnce(tables, 2);
});
