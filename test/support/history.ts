import { eq } from "drizzle-orm";
import { auditEntries } from "../../src/db/schema/audit.ts";
import { parseJson } from "../../src/paimon/json.ts";
import type { TestServer } from "./server.ts";

export const rollBack = (table, snapshotId, more = {}) =>
  table.call("rollbackTable", { body: { instant: { type: "snapshot", snapshotId }, ...more } });

export const forward = (table, branch, body = {}) => table.call("forwardBranch", { path: { branch }, body });

export async function commits(table, count, more = {}) {
  const bodies = [];
  while (bodies.length < count) bodies.push(await table.commit([], more));
  return bodies;
}

/** Branches from a new tag, which has the branch's name. */
export async function branchAt(main, source, branch, snapshotId) {
  await source.call("createTag", { body: { tagName: branch, snapshotId } });
  await source.call("createBranch", { body: { branch, fromTag: branch } });
  return main.onBranch(branch);
}

export const folderOf = (branch, folder) => (branch === "main" ? folder : `branch/branch-${branch}/${folder}`);

/** Removes snapshot files as a client's expiry does. */
export async function expireBelow(table, branch, earliest) {
  const folder = folderOf(branch, "snapshot");
  const expired = (await table.files.list(folder)).filter((file) => Number(file.split("-")[1]) < earliest);
  await table.files.delete(...expired.map((file) => `${folder}/${file}`));
  await table.files.write(`${folder}/EARLIEST`, String(earliest));
}

/** The newest audit entry of an operation on a table's main branch, with its detail parsed. */
export async function lastAudited(server: TestServer, table, operation) {
  const name = `${table.path.database}.${table.path.table}`;
  const rows = await server.services.db
    .select()
    .from(auditEntries)
    .where(eq(auditEntries.resourceName, name))
    .orderBy(auditEntries.id);
  const entry = rows.findLast((row) => row.operation === operation);
  return entry && { ...entry, detail: parseJson(entry.detail, "The detail") };
}
