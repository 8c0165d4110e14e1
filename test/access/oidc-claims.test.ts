import { sql } from "drizzle-orm";
import { describe, expect, onTestFinished, test } from "vitest";
import { oidcSettings } from "../../src/access/oidc-settings.ts";
import { serverState } from "../../src/db/schema/server.ts";
import { startTestServer } from "../../src/runtime/entries/testing.ts";
import { readSettings } from "../../src/runtime/worker/settings.ts";
import { apiOf } from "../support/api.ts";
import { AUDIENCE, startProvider } from "../support/identity-provider.ts";
import { useServer } from "../support/server.ts";
import { uniqueName } from "../support/tables.ts";
import { newRole } from "../support/users.ts";
import { grant, statusOf } from "./grants.ts";
import { guardedTable } from "./guarded-table.ts";

const server = useServer();
const HOUR = 3_600_000;

/** A replica that maps the group `eu` to a new role, and a user of its provider. */
async function withProvider(flags = {}) {
  const [provider, role, sub] = [await startProvider(server.services.now), await newRole(server), uniqueName("sub")];
  const issuer = { oidcIssuer: provider.issuer, oidcAudience: AUDIENCE };
  const { admin } = await server.replica({ oidc: oidcSettings({ ...issuer, oidcRoles: `eu=${role.name}`, ...flags }) });
  const apiWith = async (claims) => admin.as(await provider.sign({ sub, ...claims }));
  return {
    role,
    apiWith,
    callerWith: async (claims) => (await apiWith(claims)).call("getCaller"),
    stored: () => server.admin.call("getUser", { path: { name: `oidc:${sub}` } }),
  };
}

describe("a JWT whose groups are unknown", () => {
  const UNKNOWN = [
    {},
    { hasgroups: true },
    { hasgroups: true, groups: ["other"] },
    { groups: null },
    { groups: "" },
    { groups: 7 },
    { groups: true },
    { groups: { eu: true } },
    { groups: [{ name: "eu" }] },
    { groups: [["eu"]] },
    { groups: "other,eu" },
    { groups: '["eu"]' },
  ];

  test.each([
    ["a row filter", ({ filter }, role) => filter(undefined, role)],
    ["a mask", ({ mask }, role) => mask("ssn", undefined, role)],
    ["a column grant", ({ limit }, role) => limit({ columnNames: ["id"] }, role)],
  ])("is refused from the next request after a mapped role gets %s", async (_, attach) => {
    const { role, apiWith, callerWith } = await withProvider();
    const guarded = await guardedTable(server);
    await attach(guarded, await newRole(server));
    const apis = await Promise.all(UNKNOWN.map(apiWith));
    const statuses = () => Promise.all(apis.map((api) => statusOf(api.call("getCaller"))));
    expect(await statuses()).toEqual(UNKNOWN.map(() => 200));

    await attach(guarded, role);
    expect(await statuses()).toEqual(UNKNOWN.map(() => 401));
    for (const groups of [[], ["other"], "Domain Users", "europe"]) {
      expect((await callerWith({ groups })).roles).toEqual(["public"]);
    }
    for (const groups of [["eu"], "eu"]) expect((await callerWith({ groups })).roles).toContain(role.name);
  });

  test("is still refused once the column grant has expired, and while its table is in the trash", async () => {
    const { role, callerWith } = await withProvider();
    const { table, limit } = await guardedTable(server);
    await limit({ columnNames: ["id"] }, role, { expireTime: new Date(server.services.now() + HOUR).toISOString() });
    server.advance(2 * HOUR);
    expect(await statusOf(callerWith({}))).toBe(401);
    await table.call("dropTable");
    expect(await statusOf(callerWith({}))).toBe(401);
  });

  test("is told what to configure, in words that Java does not blank", async () => {
    const { role, apiWith } = await withProvider();
    await (await guardedTable(server)).filter(undefined, role);
    for (const claims of [{}, { _claim_names: { groups: "src1" } }]) {
      const { message } = await (await apiWith(claims)).fail("getCaller");
      expect(message).toMatch(/Set the identity provider to send .*--oidc-/);
      expect(message.toLowerCase().replace(/[^a-z0-9%]/g, "")).not.toMatch(
        /password|secret|token|credential|key|authorization|signature|sas|%/,
      );
    }
  });

  test("is not one with hasgroups whose roles come from another claim", async () => {
    const { role, callerWith } = await withProvider({ oidcGroupsClaim: "roles" });
    await (await guardedTable(server)).filter(undefined, role);
    expect((await callerWith({ hasgroups: true, roles: ["eu"] })).roles).toContain(role.name);
    expect(await statusOf(callerWith({ groups: ["eu"] }))).toBe(401);
  });
});

describe("last-seen groups", () => {
  test("are stored when they change or are an hour old, and begin no epoch", async () => {
    const { callerWith, stored } = await withProvider();
    const epoch = async () => (await server.platform.db.select().from(serverState))[0].epoch;
    const before = await epoch();
    await callerWith({});
    expect(await stored()).toMatchObject({ groups: [], groupsSeenAt: null });
    await callerWith({ groups: ["z", "eu", "z", "nul\0"] });
    const first = await stored();
    expect(first).toMatchObject({ groups: ["eu", "nul\0", "z"], groupsSeenAt: expect.any(Number), roles: [] });

    server.advance(HOUR / 2);
    for (const groups of [["nul\0", "eu", "z"], undefined]) await callerWith({ groups });
    expect(await stored()).toEqual(first);
    server.advance(HOUR / 2);
    await callerWith({ groups: first.groups });
    expect((await stored()).groupsSeenAt).toBeGreaterThan(first.groupsSeenAt);
    expect((await callerWith({ groups: [] })).roles).toEqual(["public"]);
    expect((await stored()).groups).toEqual([]);
    expect(await epoch()).toBe(before);
  });

  test("are bounded, and always hold the mapped ones", async () => {
    const { callerWith, stored } = await withProvider();
    await callerWith({ groups: ["a".repeat(257), ...Array.from({ length: 300 }, (_, n) => `b${n}`), "eu"] });
    const { groups } = await stored();
    expect([groups.length, groups.at(0), groups.at(-1)]).toEqual([101, "b0", "eu"]);
  });

  test("that cannot be stored do not fail the request", async () => {
    const { role, callerWith, stored } = await withProvider();
    const { db } = server.platform;
    await db.execute(sql`alter table principals add constraint unwritable check (groups = '[]') not valid`);
    onTestFinished(() => db.execute(sql`alter table principals drop constraint unwritable`));
    expect((await callerWith({ groups: ["eu"] })).roles).toContain(role.name);
    expect((await stored()).groups).toEqual([]);
    expect(server.logs).toContainEqual(expect.objectContaining({ message: "could not store a user's groups" }));
  });
});

describe("trusted clients", () => {
  test("only a named client's JWT gets a narrowed reader the table's keys", async () => {
    const { role, apiWith } = await withProvider({ oidcTrustedClients: "reports, engine" });
    const { table, filter } = await guardedTable(server);
    await grant(table, "TABLE", "SELECT", role);
    await filter(undefined, role);
    for (const [claims, status] of [
      [{ azp: "engine" }, 200],
      [{ client_id: "reports" }, 200],
      [{ appid: "engine", appidacr: "2" }, 200],
      [{ cid: "engine" }, 200],
      [{ azp: "engine", client_id: "engine", azpacr: "1" }, 200],
      [{}, 403],
      [{ azp: "Engine" }, 403],
      [{ azp: "" }, 403],
      [{ azp: ["engine"] }, 403],
      [{ aud: [AUDIENCE, "engine"] }, 403],
      [{ azp: "notebook", client_id: "engine" }, 403],
      [{ azp: "engine", cid: "notebook" }, 403],
      [{ azp: "engine", azpacr: "0" }, 403],
      [{ appid: "engine", appidacr: "0" }, 403],
    ]) {
      const api = (await apiWith({ groups: ["eu"], ...claims })).at(table.path);
      expect(await statusOf(api.call("getTableToken")), JSON.stringify(claims)).toBe(status);
    }
  });

  test("none is trusted unless it is named", async () => {
    const { callerWith } = await withProvider();
    for (const azp of [AUDIENCE, ""]) expect((await callerWith({ azp })).trusted).toBe(false);
  });

  test("the test server takes them", async () => {
    const provider = await startProvider(Date.now);
    const own = await startTestServer({
      oidcIssuer: provider.issuer,
      oidcAudience: AUDIENCE,
      oidcTrustedClients: "engine",
    });
    onTestFinished(own.close);
    expect((await apiOf(own.uri, await provider.sign({ azp: "engine" })).call("getCaller")).trusted).toBe(true);
  });

  test("naming the console's client, or naming one without a provider, stops the start", async () => {
    const provider = { oidcIssuer: "https://id.example", oidcAudience: "a" };
    const options = { ...provider, oidcClientId: "web", oidcTrustedClients: "engine, WEB" };
    await expect(startTestServer(options)).rejects.toThrow("the console's client");
    await expect(startTestServer({ oidcTrustedClients: "engine" })).rejects.toThrow("--oidc-issuer");

    const env = {
      LAKEWARD_WAREHOUSE: "s3://bucket/lake",
      LAKEWARD_STORAGE: JSON.stringify({
        type: "s3",
        endpoint: "http://127.0.0.1:1",
        credentials: { type: "static", accessKeyId: "id", secretAccessKey: "key" },
      }),
      LAKEWARD_ADMIN_TOKEN: "admin-token-for-tests",
      LAKEWARD_OIDC_ISSUER: provider.oidcIssuer,
      LAKEWARD_OIDC_AUDIENCE: provider.oidcAudience,
      LAKEWARD_OIDC_TRUSTED_CLIENTS: "engine, web",
    };
    expect(readSettings(env).oidc.trustedClients).toEqual(["engine", "web"]);
    expect(() => readSettings({ ...env, LAKEWARD_OIDC_CLIENT_ID: "web" })).toThrow("the console's client");
  });
});
