import { createHash } from "node:crypto";
import { gunzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { leaf } from "../paimon/predicate/nodes.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { added } from "../support/tables.ts";
import { newRole, newUser } from "../support/users.ts";
import { grant, statusOf } from "./grants.ts";
import { guardedTable } from "./guarded-table.ts";

const server = useServer();
const HIDDEN = "hidden-day";

async function give(user, privilege) {
  const { name } = await newRole(server, [user]);
  await server.admin.call("alterRole", { path: { name }, body: { privileges: [privilege] } });
  return user;
}

const trust = ({ name, tokenId }) =>
  server.admin.call("alterToken", { path: { name, tokenId }, body: { trusted: true } });
const logOf = async ({ api }, query = {}) => (await api.call("listAuditEntries", { query })).entries;

/** A table whose reader is an auditor, and whose log names a partition that the reader's filter hides. */
async function auditedTable() {
  const guarded = await guardedTable(server, { partitionKeys: ["dt"] });
  const { table, reader, filter } = guarded;
  const { cursor } = await server.admin.call("listAuditEntries", { query: { order: "desc", maxResults: 1 } });
  await give(reader, "AUDIT");
  await grant(table, "TABLE", "SELECT", reader);
  await filter();
  await filter(leaf("dt", "EQUAL", HIDDEN), await newUser(server));
  await table.commit([added({ dt: HIDDEN })]);
  await table.call("markPartitionsDone", { body: { specs: [{ dt: HIDDEN }] } });
  await table.call("createTag", { body: { tagName: HIDDEN } });
  for (const token of ["wrong", (await newUser(server)).token])
    await table.as(token).fail("getTag", { path: { tag: HIDDEN } });
  return { table, reader, query: { cursor } };
}

it("shows a narrowed auditor every entry of the table, and none of its values until they are trusted", async () => {
  const { reader, query } = await auditedTable();
  const whole = await logOf({ api: server.admin }, query);
  expect(whole.filter((entry) => JSON.stringify(entry).includes(HIDDEN)).length).toBeGreaterThanOrEqual(4);

  const seen = await logOf(reader, query);
  expect(JSON.stringify(seen)).not.toContain(HIDDEN);
  expect(seen.map(({ detail, ...entry }) => entry)).toEqual(whole.map(({ detail, ...entry }) => entry));
  const detailOf = (wanted) => seen.find(({ operation }) => operation === wanted).detail;
  expect(detailOf("grantPermission")).toEqual({ principal: reader.principal, access: "SELECT" });
  expect(detailOf("createTag")).toEqual({ snapshotId: 1, withheld: true });
  expect(seen.at(-1).detail.reason).toContain("needs SELECT");

  const changes = { ...query, outcome: "changed", catalog: "default" };
  const unnarrowed = await give(await newUser(server), "AUDIT");
  expect(await logOf(unnarrowed, changes)).toEqual(await logOf({ api: server.admin }, changes));
  await trust(reader);
  expect((await logOf(reader, query)).slice(0, whole.length)).toEqual(whole);
});

it("keeps the values from them once the table is dropped, and once it is purged with its rules", async () => {
  const { table, reader, query } = await auditedTable();
  await table.call("dropTable");
  expect(JSON.stringify(await logOf(reader, query))).not.toContain(HIDDEN);
  await table.call("purgeFromTrash", { path: { id: table.id } });
  expect(JSON.stringify(await logOf(reader, query))).not.toContain(HIDDEN);
});

it("gives a backup job a file with nothing to sign in with", async () => {
  const job = await give(await newUser(server), "BACKUP");
  const { secretAccessKey } = await server.admin.call("createAccessKey", { path: { name: job.name }, body: {} });
  const text = gunzipSync(await (await job.api.call("getBackup")).arrayBuffer()).toString();
  const hash = (token) => createHash("sha256").update(token).digest("hex");

  for (const secret of [job.token, secretAccessKey, ADMIN_TOKEN, hash(ADMIN_TOKEN), server.platform.secretKey])
    expect(text).not.toContain(secret);
  expect(text).toContain(hash(job.token));
  expect(await statusOf(job.api.as(hash(job.token)).call("getCaller"))).toBe(401);
});

it("refuses a backup to a narrowed holder of BACKUP until they are trusted", async () => {
  const { reader, filter } = await guardedTable(server);
  await give(reader, "BACKUP");
  await filter();
  expect(await reader.api.fail("getBackup")).toMatchObject({
    status: 403,
    message: expect.stringContaining("trusted"),
  });
  await trust(reader);
  expect(await statusOf(reader.api.call("getBackup"))).toBe(200);
});
