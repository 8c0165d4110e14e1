import { describe, expect, it } from "vitest";
import { collect } from "../../src/cli/remote/output.ts";
import { paginate } from "../../src/client/paging.ts";
import { inNewCatalog } from "../support/catalogs.ts";
import { useServer } from "../support/server.ts";
import { newDatabase, newTable } from "../support/tables.ts";
import { newRole, newUser } from "../support/users.ts";
import { grant, resourceAt, statusOf } from "./grants.ts";
import { guardedTable } from "./guarded-table.ts";
import { withGroups } from "./outsiders.ts";
import { VIEW_SCHEMA } from "./walk/stages.ts";

const server = useServer();
const HOUR = 3_600_000;
const reachOf = ({ name }, query = {}, api = server.admin) => api.call("listUserReach", { path: { name }, query });
const direct = async (user, kind) => (await reachOf(user, { kind, directOnly: true })).entries;
const giveTo = (api, resource, { principal }) => api.call("setOwner", { body: { resource, owner: principal } });

describe("a user's reach", () => {
  it("has their own grants, their roles' and everyone's, in every catalog", async () => {
    const [table, user] = [await newTable(server), await newUser(server)];
    const role = await newRole(server, [user]);
    const elsewhere = await inNewCatalog(server.admin);
    await grant(table, "TABLE", "UPDATE", user);
    await grant(table, "DATABASE_ALL", "SELECT", role);
    await grant(elsewhere, "CATALOG_ALL", "LIST", role);
    await grant(table, "TABLE", "DROP", await newUser(server));

    const entry = (api, type, access, { principal }) => ({
      kind: "grant",
      catalog: api.path.catalog,
      resource: resourceAt(api, type),
      principal,
      access,
      expired: false,
      inTrash: false,
    });
    const everyone = (api) =>
      entry(api.at({ database: "default" }), "DATABASE", "DESCRIBE", { principal: "role:public" });
    const expected = [
      entry(table, "TABLE", "UPDATE", user),
      entry(table, "DATABASE_ALL", "SELECT", role),
      entry(elsewhere, "CATALOG_ALL", "LIST", role),
      everyone(table),
      everyone(elsewhere),
    ];
    const reach = await reachOf(user);
    expect(reach).toMatchObject({ admin: false, privileges: [], nextPageToken: null });
    expect(reach.entries).toEqual(expect.arrayContaining(expected));
    expect(reach.entries).toHaveLength(expected.length);
    expect(await direct(user, undefined)).toEqual([expected[0]]);

    const ofRole = await server.admin.call("listRoleReach", { path: { name: role.name } });
    expect(ofRole.held).toEqual([
      { principal: role.principal, through: "self" },
      { principal: "role:public", through: "everyone" },
    ]);
    expect(ofRole.entries).toEqual(reach.entries.filter(({ principal }) => principal !== user.principal));
  });

  it("has what narrows them, and an expired column grant as a rule that gives nothing", async () => {
    const { reader, filter, mask, limit } = await guardedTable(server);
    const role = await newRole(server, [reader]);
    const columns = { excludedColumnNames: ["ssn"] };
    await filter(undefined, role);
    await mask("name");
    await limit(columns, reader, { expireTime: new Date(server.services.now() + HOUR).toISOString() });
    server.advance(HOUR);

    expect((await reachOf(reader, { kind: "rule" })).entries.map(({ rule }) => rule)).toEqual([
      { type: "COLUMN_GRANT", principal: reader.principal, columns, expired: true },
      { type: "ROW_FILTER", principal: role.principal, rowFilter: { predicate: expect.stringContaining("2030") } },
      {
        type: "COLUMN_MASKING",
        principal: reader.principal,
        columnMask: { onColumn: "name", transform: '{"name":"NULL"}' },
      },
    ]);
    expect(await direct(reader, "grant")).toMatchObject([{ resource: { type: "COLUMN" }, columns, expired: true }]);
  });

  it("has each kind of object that they own, and marks what is in the trash, alone or with its database", async () => {
    const user = await newUser(server);
    const api = await newDatabase(await inNewCatalog(server.admin));
    const { database } = api.path;
    const table = await newTable(server, {}, api, "t");
    await api.call("createView", { body: { identifier: { database, object: "v" }, schema: VIEW_SCHEMA } });
    await api.call("createFunction", { body: { name: "f" } });
    const owned = [
      { type: "CATALOG" },
      { type: "DATABASE", database },
      { type: "FUNCTION", database, function: "f" },
      { type: "TABLE", database, table: "t" },
      { type: "VIEW", database, view: "v" },
    ];
    for (const resource of owned) await giveTo(api, resource, user);
    const trashed = async () => (await direct(user, "owned")).map(({ inTrash }) => inTrash);

    expect((await direct(user, "owned")).map(({ resource }) => resource)).toEqual(owned);
    await table.call("dropTable");
    expect(await trashed()).toEqual([false, false, false, true, false]);
    await api.call("dropDatabase");
    expect(await trashed()).toEqual([false, true, true, true, true]);
  });

  it("is the same in pages of one, with namesakes in the trash", async () => {
    const { table, reader, filter, mask, limit } = await guardedTable(server);
    await Promise.all([filter(), mask("name"), mask("ssn"), limit({ columnNames: ["id"] })]);
    for (const _ of [1, 2]) {
      const namesake = await newTable(server, {}, table, "again");
      await giveTo(namesake, resourceAt(namesake, "TABLE"), reader);
      await namesake.call("dropTable");
    }
    const query = { directOnly: true, maxResults: 1 };
    const paged = await collect(paginate("entries", (pageToken) => reachOf(reader, { ...query, pageToken })));
    expect(paged.map(({ kind }) => kind).join()).toBe("grant,owned,owned,rule,rule,rule,rule");
    expect(paged).toEqual(await direct(reader, undefined));
  });

  it("says who is an administrator, and which privileges a role gives", async () => {
    const auditor = await newUser(server);
    const { name } = await newRole(server, [auditor]);
    await server.admin.call("alterRole", { path: { name }, body: { privileges: ["AUDIT"] } });
    expect(await reachOf(auditor, {}, auditor.api)).toMatchObject({ admin: false, privileges: ["AUDIT"] });
    expect(await auditor.api.call("listRoleReach", { path: { name: "admin" } })).toMatchObject({ admin: true });
    expect(await statusOf(reachOf({ name: "nobody" }))).toBe(404);
    expect(await statusOf(auditor.api.call("listRoleReach", { path: { name: "nobody" } }))).toBe(404);
  });

  it("follows the groups with which a user of the identity provider last called", async () => {
    const [table, role] = [await newTable(server), await newRole(server)];
    await grant(table, "TABLE", "SELECT", role);
    const { admin, signIn } = await withGroups(server, { eu: role, emea: role, gone: { name: "missing" } });
    const throughRole = async (user) => {
      const { held, entries } = await reachOf(user, {}, admin);
      return [held.slice(2), entries.filter(({ principal }) => principal === role.principal).length];
    };

    const user = await signIn(["eu", "gone", "other"]);
    expect(await throughRole(user)).toEqual([[{ principal: role.principal, through: "group", groups: ["eu"] }], 1]);
    await signIn(["other"], user.sub);
    expect(await throughRole(user)).toEqual([[], 0]);
  });
});
