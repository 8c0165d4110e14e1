import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { jobs } from "../../src/db/schema/jobs.ts";
import { rollBack } from "../support/history.ts";
import { ageRun, runToEnd, skipJobWaits, startJob, tableWithSmallFiles } from "../support/jobs.ts";
import { useJobs } from "./setup.ts";

const { server, engine, step } = useJobs();

/** An expiry of the snapshots 1 and 2, whose engine has been silent for so long that the attempt is given up. */
async function givenUp(more = {}) {
  const table = await tableWithSmallFiles(server, 12);
  const job = await startJob(table, "expireSnapshots", more);
  await step();
  engine.down = true;
  await step();
  await ageRun(server, job, 3 * 60_000);
  await step();
  const refusal = `job ${job.id} (expireSnapshots) may still be running`;
  await expect(rollBack(table, 2)).rejects.toThrow(refusal);
  expect((await runToEnd(server, job)).state).toBe("failed");
  await skipJobWaits(server);
  await step();
  await expect(rollBack(table, 2)).rejects.toThrow(refusal);
  return { table, job };
}

describe("an expiry whose engine has gone silent holds back rollbacks into it, after the job has failed too,", () => {
  it("until the engine confirms that it has stopped", async () => {
    const { table } = await givenUp();
    expect((await rollBack(table, 3)).toSnapshot).toBe(3);
    engine.down = false;
    await skipJobWaits(server);
    await step();
    expect((await rollBack(table, 2)).toSnapshot).toBe(2);
  });

  it("until a run's time is over, when the engine is no longer asked", async () => {
    const { table, job } = await givenUp();
    await server.services.db.update(jobs).set({ mayRunUntil: 1 }).where(eq(jobs.id, job.id));
    expect((await rollBack(table, 2)).toSnapshot).toBe(2);
    for (const calls of [["cancel"], []]) {
      engine.calls = [];
      await skipJobWaits(server);
      await step();
      expect(engine.calls).toEqual(calls);
    }
    engine.sessions.clear();
  });

  it("until the engine is removed", async () => {
    await engine.register(server, { name: "gone" });
    const { table } = await givenUp({ engine: "gone" });
    await server.admin.call("deleteEngine", { path: { name: "gone" } });
    expect((await rollBack(table, 2)).toSnapshot).toBe(2);
    engine.sessions.clear();
  });
});
