import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { eq } from "drizzle-orm";
import { expect, it } from "vitest";
import { isUniqueViolation } from "../../src/db/database.ts";
import { jobs } from "../../src/db/schema/jobs.ts";
import { readMigrations } from "../../src/runtime/database/migrate.ts";
import { useJobs } from "../jobs/setup.ts";
import { backUp, restored } from "../support/copies.ts";
import { runToEnd, startJob, tableWithSmallFiles } from "../support/jobs.ts";
import { runningJob } from "../support/running-job.ts";

const { server } = useJobs();

/** Makes it the backup that a release without protected copies would have written of the same catalog. */
function withoutCopies(file) {
  const [header, ...lines] = gunzipSync(readFileSync(file)).toString().split("\n");
  const first = readMigrations().findIndex(({ statements }) => statements[0].includes('CREATE TABLE "copies"'));
  const { migrations, ...rest } = JSON.parse(header);
  const older = JSON.stringify({ ...rest, migrations: migrations.slice(0, first) });
  writeFileSync(file, gzipSync([older, ...lines].join("\n").replaceAll(',"copy_id":null', "")));
  return file;
}

it("a backup from before protected copies restores with its jobs, which still take turns", async () => {
  const table = await tableWithSmallFiles(server);
  await runToEnd(server, await startJob(table, "compact"));
  const queued = await startJob(table, "expireSnapshots");
  await runningJob(server, table, "removeOrphans");
  const query = { database: table.path.database, table: table.path.table };
  const before = (await table.call("listJobs", { query })).jobs;
  expect(before.map(({ state }) => state).sort()).toEqual(["queued", "running", "succeeded"]);

  const upgraded = await restored(server, withoutCopies(await backUp(server)));
  const again = table.via(upgraded);
  expect((await again.call("listJobs", { query })).jobs).toEqual(before);
  expect(await again.call("getProtectedCopies")).toMatchObject({ copies: [] });

  const { db } = upgraded.services;
  const [row] = await db.select().from(jobs).where(eq(jobs.id, queued.id));
  const secondRunning = db.update(jobs).set({ state: "running" }).where(eq(jobs.id, queued.id));
  await expect(secondRunning).rejects.toSatisfy(isUniqueViolation);
  await expect(db.insert(jobs).values({ ...row, id: upgraded.services.newId() })).rejects.toSatisfy(isUniqueViolation);
});
