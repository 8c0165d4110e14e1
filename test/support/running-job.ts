import { randomUUID } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { issueJobToken } from "../../src/access/job-tokens.ts";
import { jobs } from "../../src/db/schema/jobs.ts";
import { objects } from "../../src/db/schema/objects.ts";
import { branches } from "../../src/db/schema/tables.ts";
import type { TestServer } from "./server.ts";

/** A job as it stands once its engine has the statement. No runner looks at it. */
export async function runningJob(server: TestServer, table, task, { branch = "main", ...more } = {}) {
  const { db } = server.services;
  const [{ branchId, catalogId }] = await db
    .select({ branchId: branches.id, catalogId: objects.catalogId })
    .from(branches)
    .innerJoin(objects, eq(objects.id, branches.tableId))
    .where(and(eq(branches.tableId, table.id), eq(branches.name, branch)));
  const id = randomUUID();
  const row = { id, catalogId, tableId: table.id, branchId, branch, task, requestedBy: "admin", createdAt: Date.now() };
  await db.insert(jobs).values({ ...row, state: "running", ...more });
  return {
    id,
    /** The API as its engine calls it. */
    api: table.as(await issueJobToken(db, id, 600_000)),
    end: (state = "succeeded") => db.update(jobs).set({ state }).where(eq(jobs.id, id)),
  };
}
