import { expect, it } from "vitest";
import { runToEnd, startJob } from "../support/jobs.ts";
import { movingScene } from "../support/moving.ts";
import { newTable } from "../support/tables.ts";
import { useJobs } from "./setup.ts";

const { server, engine, step } = useJobs();

it("a job that starts between two pages of a move's check stops the move, even once it has ended", async () => {
  const { api, database, table, to, copy } = await movingScene(server);
  const tables = [table];
  while (tables.length < 21) tables.push(await newTable(server, {}, database));
  const [checked] = tables.sort((a, b) => (a.id < b.id ? -1 : 1));
  await copy();
  const { nextPageToken: pageToken } = await api.call("moveWarehouse", { body: { to } });
  const finish = () => api.call("moveWarehouse", { body: { to, pageToken } });

  const job = await startJob(checked, "removeOrphans");
  await step();
  await expect(finish()).rejects.toThrow("have changed since the check began");
  expect((await runToEnd(server, job)).state).toBe("succeeded");
  await expect(finish()).rejects.toThrow("have changed since the check began");
  expect(server.logs.splice(0).filter(({ level }) => level === "error")).toMatchObject([
    { status: 503 },
    { status: 503 },
  ]);
});

it("a job that was queued before a move runs on the table's new place", async () => {
  const { table, copy, move, copied } = await movingScene(server);
  const job = await startJob(table, "removeOrphans");
  await copy();
  expect((await move()).moved).toBe(true);
  let root: string | undefined;
  engine.instead = (opened) => {
    root = opened.root;
  };
  expect((await runToEnd(server, job)).state).toBe("succeeded");
  expect(root).toBe(copied(table.root));
});
