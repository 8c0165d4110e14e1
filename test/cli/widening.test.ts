import { expect, it } from "vitest";
import { expired, grant, listGrants } from "../access/grants.ts";
import { guardedTable } from "../access/guarded-table.ts";
import { run } from "../support/process.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";

const server = useServer({ storage: undefined });

async function scene() {
  const guarded = await guardedTable(server);
  const { database, table } = guarded.table.path;
  const env = { LAKEWARD_URI: server.url, LAKEWARD_TOKEN: ADMIN_TOKEN };
  const lakeward = (words, ...more) => {
    const named = words.replace("TABLE", `${database}.${table}`).replace("READER", guarded.reader.name);
    return run([...named.split(" "), ...more], { cwd: server.directory, env });
  };
  return { ...guarded, lakeward };
}

const said = (code, text) => ({ code, stderr: expect.stringContaining(text) });

it("reveals a column only once that is confirmed, and hides one without asking", async () => {
  const { limit, listed, lakeward } = await scene();
  const add = "grants add select table:TABLE READER --except-column dt";
  await limit({ excludedColumnNames: ["ssn"] });
  expect(await lakeward(add)).toMatchObject(said(2, "reveals ssn."));
  expect(await listed()).toEqual({ excludedColumnNames: ["ssn"] });
  expect(await lakeward(`${add} --except-column ssn`)).toMatchObject(said(0, "marked trusted"));
  expect(await lakeward(`${add} --yes`)).toMatchObject(said(0, "reveals ssn."));
  expect(await listed()).toEqual({ excludedColumnNames: ["dt"] });
});

it("asks before a revoke shows a reader with SELECT what a column grant hides", async () => {
  const { table, reader, limit, listed, lakeward } = await scene();
  await limit({ excludedColumnNames: ["ssn"] });
  await grant(table, "DATABASE_ALL", "SELECT", reader);
  const revoke = "grants revoke select table:TABLE READER --columns";
  expect(await lakeward(revoke)).toMatchObject(said(2, "reveals ssn to"));
  expect(await listed()).toBeDefined();
  expect(await lakeward(`${revoke} --yes`)).toMatchObject(said(0, "reveals ssn to"));
  expect(await listed()).toBeUndefined();
});

it("makes an expiring grant permanent only when told to", async () => {
  const { table, reader, lakeward } = await scene();
  await grant(table, "TABLE", "SELECT", reader, { expireTime: "2999-01-01T00:00:00Z" });
  const add = "grants add select table:TABLE READER";
  expect(await lakeward(add)).toMatchObject(said(2, "makes it permanent"));
  expect(await lakeward(`${add} --expires 2020-01-01`)).toMatchObject(said(2, "in the past"));
  expect((await lakeward(`${add} --expires never`)).code).toBe(0);
  expect((await listGrants(table, "TABLE")).permissions[0].expireTime).toBeUndefined();
});

it("replaces a filter and a mask, and says what they were", async () => {
  const { table, reader, auth, filter, mask, lakeward } = await scene();
  await grant(table, "TABLE", "SELECT", reader);
  await filter();
  await mask("ssn");
  expect(await lakeward("policies filter TABLE READER", "id > 7")).toMatchObject(said(5, "--replace"));
  expect(await lakeward("policies filter TABLE READER --replace", "id > 7")).toMatchObject(said(0, "was: dt = '2030'"));
  expect(await lakeward("policies mask TABLE READER ssn --replace", "'x'")).toMatchObject(said(0, "was: NULL"));
  expect(await auth()).toEqual({
    filter: [expect.stringContaining("GREATER_THAN")],
    columnMasking: { ssn: expect.stringContaining('["x"]') },
  });
});

it("refuses a mask that is the column itself, and keeps the present one", async () => {
  const { table, reader, auth, mask, lakeward } = await scene();
  await grant(table, "TABLE", "SELECT", reader);
  await mask("ssn");
  const replace = "policies mask TABLE READER ssn --replace";
  for (const itself of ["ssn", "concat(ssn)", '{"name":"FIELD_REF","fieldRef":{"name":"ssn"}}'])
    expect(await lakeward(replace, itself)).toMatchObject(said(2, "hides nothing"));
  expect((await auth()).columnMasking.ssn).toContain("NULL");
  expect((await lakeward(replace, "name")).code).toBe(0);
});

it("names a column that does not exist before it asks what the new list reveals", async () => {
  const { limit, lakeward } = await scene();
  await limit({ excludedColumnNames: ["ssn", "dt"] });
  const { code, stderr } = await lakeward("grants add select table:TABLE READER --except-column ssn,dt,id");
  expect([code, stderr]).toEqual([4, expect.stringContaining('no column "ssn,dt,id". Repeat the flag')]);
  expect(stderr).not.toContain("reveals");
});

it("lists an expired column grant as one that still narrows", async () => {
  const { reader, limit, lakeward } = await scene();
  // The command goes by its own clock, so the grant is made in the server's past.
  server.advance(-3_600_000);
  await expired(server, (terms) => limit({ columnNames: ["id"] }, reader, terms));
  server.advance(3_540_000);
  expect((await lakeward("grants list table:TABLE")).stdout).toContain("expired; narrows until it is revoked");
  for (const words of ["grants explain select table:TABLE READER", "users access READER --kind rule"])
    expect((await lakeward(words)).stdout).toContain("only id (expired; narrows until it is revoked)");
});
