import { describe, expect, it } from "vitest";
import { inNewCatalog } from "../support/catalogs.ts";
import { useServer } from "../support/server.ts";
import { newTable } from "../support/tables.ts";
import { newRole, newUser } from "../support/users.ts";
import { grant, resourceAt, statusOf } from "./grants.ts";
import { guardedTable } from "./guarded-table.ts";
import { withGroups } from "./outsiders.ts";

const server = useServer({ storage: undefined });
const HOUR = 3_600_000;
const inAnHour = () => new Date(server.services.now() + HOUR).toISOString().replace(/\.\d+/, "");
const explain = (api, user, access, type = "TABLE") =>
  api.call("explainAccess", { body: { user: user.name, resource: resourceAt(api, type), access } });

describe("what decides an access", () => {
  it.each([
    ["TABLE", "ALL", "SELECT", ({ database, table }) => `table:${database}.${table}`],
    ["DATABASE_ALL", "UPDATE", "UPDATE", ({ database }) => `database:${database}.*`],
    ["CATALOG_ALL", "DROP", "DROP", () => "catalog:*"],
    ["CATALOG", "GRANT", "GRANT", () => "catalog"],
  ])("names the grant on %s of %s that gives %s", async (type, access, asked, spelling) => {
    const [table, user] = [await newTable(server), await newUser(server)];
    const { principal } = await newRole(server, [user]);
    await grant(table, type, access, { principal });
    expect(await explain(table, user, asked)).toEqual({
      allowed: true,
      reason: `The grant of ${access} on ${spelling(table.path)} to ${principal} allows it.`,
      decidedBy: { type: "grant", principal, grant: { resource: resourceAt(table, type), access, principal } },
      principals: ["role:public", principal, user.principal],
      held: [
        { principal: user.principal, through: "self" },
        { principal: "role:public", through: "everyone" },
        { principal, through: "membership" },
      ],
      rules: [],
      conflicts: [],
      needsTrust: false,
      readsCopy: false,
      unguardedFiles: expect.stringContaining("on disk"),
    });
  });

  it("knows at once of the grant that comes with a new catalog", async () => {
    const user = await newUser(server);
    await explain(server.admin.at({ database: "default" }), user, "DESCRIBE", "DATABASE");
    const database = (await inNewCatalog(server.admin)).at({ database: "default" });
    expect(await explain(database, user, "DESCRIBE", "DATABASE")).toMatchObject({
      allowed: true,
      unguardedFiles: null,
    });
  });

  it("names an administrator and an owner, and the grant that has expired", async () => {
    const [table, user] = [await newTable(server), await newUser(server)];
    await table.call("setOwner", { body: { resource: resourceAt(table, "DATABASE"), owner: user.principal } });
    const expireTime = inAnHour();
    await grant(table, "TABLE", "SELECT", user, { expireTime });
    server.advance(HOUR);
    expect((await explain(table, { name: "admin" }, "DROP")).decidedBy).toEqual({
      type: "administrator",
      principal: "role:admin",
    });
    expect((await explain(table, user, "DROP", "DATABASE")).decidedBy).toEqual({
      type: "owner",
      principal: user.principal,
    });
    expect(await explain(table, user, "SELECT")).toMatchObject({
      allowed: false,
      decidedBy: null,
      reason: expect.stringContaining(`expired at ${expireTime}`),
    });
    expect(await statusOf(explain(table, { name: "nobody" }, "SELECT"))).toBe(404);
  });

  it("points from the table to a column grant, and shows its columns", async () => {
    const { table, reader, limit } = await guardedTable(server);
    const columns = { columnNames: ["id"] };
    await limit(columns);
    expect(await explain(table, reader, "SELECT")).toMatchObject({
      allowed: false,
      decidedBy: null,
      reason: expect.stringContaining("A column grant lets them read some columns"),
      rules: [{ type: "COLUMN_GRANT", principal: reader.principal, columns }],
      needsTrust: true,
    });
    expect((await explain(table, reader, "SELECT", "COLUMN")).decidedBy.grant.columns).toEqual(columns);
  });
});

describe("whom an answer is about", () => {
  it("allows a user of the identity provider who can read through a group, with that group's filter", async () => {
    const { table, filter } = await guardedTable(server);
    const role = await newRole(server);
    await grant(table, "TABLE", "SELECT", role);
    await filter(undefined, role);
    const replica = await withGroups(server, { eu: role });
    const user = await replica.signIn(["eu"]);

    const read = await table.via(replica).as(user.token).call("authTableQuery", { body: {} });
    expect(await explain(table.via(replica), user, "SELECT")).toMatchObject({
      allowed: true,
      held: expect.arrayContaining([{ principal: role.principal, through: "group", groups: ["eu"] }]),
      rules: [{ principal: role.principal, rowFilter: { predicate: read.filter[0] } }],
    });
  });

  it("says that a user's groups have not been seen, until a JWT has listed them", async () => {
    const table = await newTable(server);
    const replica = await withGroups(server, { eu: await newRole(server) });
    const user = await table.call("createUser", { body: { name: "oidc:unseen" } });
    const unseen = async (who) => [
      (await explain(table.via(replica), who, "SELECT")).groupsUnseen,
      (await replica.admin.call("listUserReach", { path: { name: who.name } })).groupsUnseen,
    ];
    expect(await unseen(user)).toEqual([true, true]);
    expect(await unseen(await newUser(server))).toEqual([undefined, undefined]);
    await replica.signIn([], "unseen");
    expect(await unseen(user)).toEqual([undefined, undefined]);
  });

  it("denies a disabled user, whatever they hold", async () => {
    const [table, user] = [await newTable(server), await newUser(server)];
    await table.call("addRoleMember", { path: { name: "admin", user: user.name } });
    await table.call("alterUser", { path: { name: user.name }, body: { disabled: true } });
    expect(await explain(table, user, "SELECT")).toMatchObject({
      allowed: false,
      decidedBy: null,
      reason: expect.stringContaining("disabled"),
    });
  });

  it("tells an auditor who holds no access that a table is missing", async () => {
    const [table, auditor] = [await newTable(server), await newUser(server)];
    const { name } = await newRole(server, [auditor]);
    await table.call("alterRole", { path: { name }, body: { privileges: ["AUDIT"] } });
    expect((await explain(table.as(auditor.token), auditor, "SELECT")).allowed).toBe(false);
    expect(await statusOf(explain(table.as(auditor.token).at({ table: "missing" }), auditor, "SELECT"))).toBe(404);
  });
});

describe("what narrows a read", () => {
  it("lists the filters and masks of the user's principals, and says when they need trust", async () => {
    const { table, reader, filter, mask } = await guardedTable(server);
    const role = await newRole(server, [reader]);
    await grant(table, "TABLE", "SELECT", role);
    await filter(undefined, role);
    await mask("ssn");
    await mask("name", undefined, await newRole(server));
    const keys = () => statusOf(table.as(reader.token).call("getTableToken"));

    const answer = await explain(table, reader, "SELECT");
    expect(answer).toMatchObject({ allowed: true, conflicts: [], needsTrust: true });
    expect(answer.rules).toMatchObject([
      { type: "ROW_FILTER", principal: role.principal, rowFilter: { predicate: expect.stringContaining("2030") } },
      { type: "COLUMN_MASKING", principal: reader.principal, columnMask: { onColumn: "ssn" } },
    ]);
    expect(await keys()).toBe(403);

    await grant(table, "TABLE", "GRANT", reader);
    expect(await explain(table, reader, "SELECT")).toMatchObject({ rules: answer.rules, needsTrust: false });
    expect(await keys()).toBe(200);
  });

  it("gives the conflict between two masks in the words that refuse the read", async () => {
    const { table, reader, mask } = await guardedTable(server);
    await grant(table, "TABLE", "SELECT", reader);
    for (const role of [await newRole(server), await newRole(server)]) {
      await mask("ssn", undefined, role);
      await table.call("addRoleMember", { path: { name: role.name, user: reader.name } });
    }
    const { conflicts } = await explain(table, reader, "SELECT");
    expect(conflicts).toEqual([expect.stringContaining("competes with")]);
    expect((await table.as(reader.token).fail("authTableQuery", { body: {} })).message).toContain(conflicts[0]);
  });

  it("counts an expired column grant as a rule, and not as access", async () => {
    const { table, reader, limit } = await guardedTable(server);
    await limit({ excludedColumnNames: ["ssn"] }, reader, { expireTime: inAnHour() });
    server.advance(HOUR);
    const rules = [{ type: "COLUMN_GRANT", columns: { excludedColumnNames: ["ssn"] } }];
    expect(await explain(table, reader, "SELECT")).toMatchObject({
      allowed: false,
      reason: expect.stringMatching(/column grant .* expired/),
      rules,
    });
    await grant(table, "TABLE", "SELECT", reader);
    expect(await explain(table, reader, "SELECT")).toMatchObject({ allowed: true, rules, needsTrust: true });
  });
});
