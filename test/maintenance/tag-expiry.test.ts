import { expect, it } from "vitest";
import { scheduleJobs } from "../../src/catalog/maintenance/scheduler.ts";
import { serializeTag } from "../../src/paimon/tag.ts";
import { DAY, HOUR, settle } from "../health/support.ts";
import { useJobs } from "../jobs/setup.ts";
import { runToEnd, startJob } from "../support/jobs.ts";
import { newTable } from "../support/tables.ts";
import { planned, scopeOf, setPolicy } from "./planned.ts";

const { server, engine } = useJobs();

/** Each tag's retention ended that many hours ago. */
async function tagged(hoursByName) {
  const table = await newTable(server);
  await table.commitReadable();
  const snapshot = await table.files.read("snapshot/snapshot-1");
  for (const [name, hours] of Object.entries(hoursByName)) {
    const retention = { now: Date.now() - DAY - hours * HOUR, timeRetained: "1 d" };
    await table.files.write(`tag/tag-${name}`, serializeTag(snapshot, retention));
  }
  return table;
}

const tagsOf = async (table) => (await table.call("listTags")).tags;
const expire = async (table) => runToEnd(server, await startJob(table, "expireTags"));

it("the server names the tags, so the engine's time zone decides nothing", async () => {
  const table = await tagged({ old: 13, older: 14, recent: 11, soon: -1 });
  await setPolicy(table, { tasks: ["expireTags"] });
  await settle(server);
  await scheduleJobs(server.services);
  const read = async () => (await table.call("listJobs", { query: scopeOf(table) })).jobs[0];
  expect(await runToEnd(server, { read })).toMatchObject({ state: "succeeded", summary: "Expired 2 tags." });
  expect(await tagsOf(table)).toEqual(["recent", "soon"]);

  expect(await expire(table)).toMatchObject({ state: "succeeded", summary: "Expired 1 tag." });
  expect(await tagsOf(table)).toEqual(["soon"]);
});

it.each(["a,b", " a", "b "])("the tag %j is left, since the engine would delete others for it", async (name) => {
  const table = await tagged({ [name]: 14, old: 13, a: -1, b: -1 });
  expect(await expire(table)).toMatchObject({ state: "succeeded" });
  expect((await tagsOf(table)).sort()).toEqual([name, "a", "b"].sort());
  expect((await planned(table, "expireTags")).leftAlone).toContain("Delete the tag yourself");
  expect((await table.fail("startJob", { body: { task: "expireTags" } })).message).toContain(name);
});

it("a run that leaves a named tag has failed", async () => {
  const table = await tagged({ one: 13, other: 14 });
  engine.instead = () => table.files.delete("tag/tag-one");
  expect(await expire(table)).toMatchObject({ state: "failed" });
});
