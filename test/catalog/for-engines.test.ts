import { describe, expect, it } from "vitest";
import type { Api } from "../support/api.ts";
import { useServer } from "../support/server.ts";
import { newTable } from "../support/tables.ts";
import { newUser } from "../support/users.ts";

const server = useServer({ storage: undefined });

const CONFIGURED = { "x-lakeward-engine": "from-config" };
const JAVA = { "user-agent": "Paimon/2.1.0(Apache-HttpClient/5.5.1)" };
const JAVA_1_4 = { ...CONFIGURED, "user-agent": "Apache-HttpClient/5.5.1 (Java/17.0.15)" };
const OLD_JAVA = { ...CONFIGURED, "user-agent": "Apache-HttpClient/5.4.2 (Java/17.0.15)" };
const PYTHON = { "user-agent": "pypaimon/2.1.0(python-requests/2.32.5)", accept: "application/json" };
const OLD_PYTHON = { ...CONFIGURED, "user-agent": "python-requests/2.32.5", accept: "application/json" };
const RENAMED = { ...CONFIGURED, "user-agent": "gateway" };
const SCRIPT = { "user-agent": "python-requests/2.32.5", accept: "application/json" };
const GUARDED = { "query-auth.enabled": "true" };
const FORMAT = { type: "format-table", "file.format": "csv" };
const WITHHELD = expect.stringMatching(/^access-denied:/);

type Table = Awaited<ReturnType<typeof newTable>>;

async function get(api: Api, route: string, headers: Record<string, string>) {
  return (await api.raw("GET", `/v1/default/${route}`, undefined, headers)).json();
}

/** The table as a client is shown it, which must be the same by name, by id and in a list. */
async function shown(api: Api, { id, path }: Table, client: Record<string, string>) {
  const byName = await get(api, `databases/${path.database}/tables/${path.table}`, client);
  expect(await get(api, `tables/id/${id}`, client)).toEqual(byName);
  expect((await get(api, `databases/${path.database}/table-details`, client)).tableDetails).toEqual([byName]);
  return byName;
}

async function lister(table: Table, ...accesses: string[]) {
  const user = await newUser(server);
  const { database, table: name } = table.path;
  const grant = (access: string, resource: object) =>
    table.call("grantPermission", { body: { principal: user.principal, access, resource } });
  await grant("LIST", { type: "DATABASE", database });
  for (const access of accesses) await grant(access, { type: "TABLE", database, table: name });
  return user;
}

async function trusted({ name }: { name: string }) {
  const { token } = await server.admin.call("createToken", { path: { name }, body: { trusted: true } });
  return server.admin.as(token);
}

async function narrowed(table: Table) {
  const user = await lister(table, "SELECT");
  const columnMask = { onColumn: "name", transform: '{"name":"NULL"}' };
  await table.call("createPolicy", { body: { principal: user.principal, columnMask } });
  return user;
}

it("has every client mark its requests, so that a script with the same HTTP library sees the table as stored", async () => {
  const marks = { "header.x-lakeward-engine": "from-config" };
  expect(await server.admin.call("getConfig")).toMatchObject({ defaults: marks, overrides: marks });
  const table = await newTable(server, { options: GUARDED });
  const stored = await table.call("getTable");
  for (const { api } of [await lister(table), await lister(table, "SELECT")])
    expect(await shown(api, table, SCRIPT)).toEqual(stored);
  expect(await shown(table, table, RENAMED)).toEqual(stored);
});

describe("a caller who gets no keys", () => {
  it("is told a table's path only in a client that is sure to ask for them", async () => {
    const table = await newTable(server, { options: GUARDED });
    for (const { api } of [await lister(table), await lister(table, "ALTER"), await narrowed(table)]) {
      for (const client of [JAVA, JAVA_1_4, OLD_JAVA])
        expect(await shown(api, table, client)).toMatchObject({ path: table.root, isExternal: false });
      for (const client of [PYTHON, OLD_PYTHON, RENAMED])
        expect(await shown(api, table, client)).toMatchObject({ path: WITHHELD, isExternal: false });
    }
  });

  it("is shown an external table as one that needs keys", async () => {
    const table = await newTable(server, { options: { path: `${server.directory}/outside` } });
    const [{ api }, reader] = [await lister(table), await lister(table, "SELECT")];
    expect(await shown(api, table, JAVA)).toMatchObject({ path: table.root, isExternal: false });
    expect(await shown(api, table, SCRIPT)).toMatchObject({ path: table.root, isExternal: true });
    expect(await shown(reader.api, table, JAVA)).toMatchObject({ path: table.root, isExternal: true });
  });

  it("is not told a format table's path in Java, nor to open it with the engine's own reader", async () => {
    const table = await newTable(server, { options: { ...FORMAT, "format-table.implementation": "engine" } });
    expect(await shown((await lister(table)).api, table, JAVA)).toMatchObject({
      path: WITHHELD,
      schema: { options: { "format-table.implementation": "paimon" } },
    });
    expect((await shown((await lister(table, "SELECT")).api, table, JAVA)).path).toBe(table.root);
  });
});

describe("a table on disk", () => {
  it("is shown to readers and writers as external in a pypaimon that fails with keys", async () => {
    const table = await newTable(server, { options: GUARDED });
    for (const { api } of [await lister(table, "SELECT"), await lister(table, "UPDATE")]) {
      expect(await shown(api, table, OLD_PYTHON)).toMatchObject({ path: table.root, isExternal: true });
      for (const client of [JAVA, PYTHON, SCRIPT])
        expect(await shown(api, table, client)).toEqual(await table.call("getTable"));
    }
    const vortex = await newTable(server, { options: { ...GUARDED, "file.format": "vortex" } });
    expect((await shown((await lister(vortex, "UPDATE")).api, vortex, PYTHON)).isExternal).toBe(true);
  });

  it("spares pypaimon a request for each file where no rule could end the caller's access", async () => {
    const [plain, guarded] = [await newTable(server), await newTable(server, { options: GUARDED })];
    expect((await shown((await lister(plain, "SELECT")).api, plain, PYTHON)).isExternal).toBe(true);
    for (const api of [server.admin, await trusted(await lister(guarded, "SELECT"))])
      expect((await shown(api, guarded, PYTHON)).isExternal).toBe(true);
  });

  it("has a token that Java keeps for two minutes, and pypaimon not at all", async () => {
    const { path } = await newTable(server);
    const minutesKept = async (client: Record<string, string>) => {
      const route = `databases/${path.database}/tables/${path.table}/token`;
      const { expiresAtMillis } = await get(server.admin, route, client);
      return Math.max(0, Math.ceil((expiresAtMillis - Date.now()) / 60_000 - 60.1));
    };
    expect([await minutesKept(JAVA), await minutesKept(PYTHON)]).toEqual([2, 0]);
  });
});

describe("a trusted engine", () => {
  it("is told to ask for rules before the table has any", async () => {
    const table = await newTable(server, { options: { "query-auth.enabled": "false" } });
    const api = await trusted(await lister(table, "SELECT"));
    for (const client of [JAVA, PYTHON]) expect((await shown(api, table, client)).schema.options).toEqual(GUARDED);
    expect(await shown(api, table, SCRIPT)).toEqual(await table.call("getTable"));
  });

  it("is not, where it could not ask or may lift the rules", async () => {
    const [table, format] = [await newTable(server), await newTable(server, { options: FORMAT })];
    for (const [one, ...accesses] of [
      [table, "UPDATE"],
      [table, "SELECT", "GRANT"],
      [format, "SELECT"],
    ] as const) {
      const api = await trusted(await lister(one, ...accesses));
      expect(await shown(api, one, JAVA)).toEqual(await one.call("getTable"));
    }
  });

  it("gets no keys and no head in a release that skips rules, and still may issue no other credential", async () => {
    const table = await newTable(server, { options: GUARDED });
    await table.commit();
    const user = await narrowed(table);
    const api = await trusted(user);
    for (const route of ["token", "snapshot"]) {
      const path = `/v1/default/databases/${table.path.database}/tables/${table.path.table}/${route}`;
      const replies = [JAVA, JAVA_1_4, PYTHON, SCRIPT, OLD_JAVA, OLD_PYTHON].map((client) =>
        api.raw("GET", path, undefined, client),
      );
      expect((await Promise.all(replies)).map(({ status }) => status)).toEqual([200, 200, 200, 200, 403, 403]);
    }
    expect((await shown(api, table, OLD_PYTHON)).path).toEqual(WITHHELD);
    expect((await api.raw("POST", `/admin/v1/users/${user.name}/tokens`, "{}", OLD_JAVA)).status).toBe(403);
  });

  it("is told the path of a table on which its user is narrowed", async () => {
    const table = await newTable(server, { options: GUARDED });
    expect((await shown(await trusted(await narrowed(table)), table, PYTHON)).path).toBe(table.root);
  });
});
