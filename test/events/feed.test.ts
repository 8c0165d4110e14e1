import { sql } from "drizzle-orm";
import { describe, expect, it, onTestFinished } from "vitest";
import { maintainAuditLog } from "../../src/catalog/audit/retention.ts";
import { sweep } from "../../src/catalog/sweep.ts";
import { auditState } from "../../src/db/schema/audit.ts";
import { inNewCatalog } from "../support/catalogs.ts";
import { backUp, restored } from "../support/copies.ts";
import { commits } from "../support/history.ts";
import { startServer, useServer } from "../support/server.ts";
import { added, newDatabase, newTable } from "../support/tables.ts";
import { newUser, trustedToken } from "../support/users.ts";
import { briefly, follow, scopeOf, typesOf } from "./support.ts";

const server = useServer();

const snapshotsOf = (events) => events.map(({ data }) => data.snapshotId);
const grant = (api, principal, access, resource) =>
  api.call("grantPermission", { body: { principal, access, resource } });
const tableResource = ({ path: { database, table } }) => ({ type: "TABLE", database, table });

describe("a cursor", () => {
  it("gives each event once in either order, whatever the page size", async () => {
    const table = await newTable(server);
    await commits(table, 5);
    async function all(order) {
      const events = [];
      for (let page = { more: true, cursor: undefined }; page.more; events.push(...page.events)) {
        const query = { ...scopeOf(table), types: " table.committed, job.* ", order, maxResults: 2 };
        page = await table.call("listEvents", { query: { ...query, cursor: page.cursor } });
      }
      return snapshotsOf(events);
    }
    expect(await all("asc")).toEqual([1, 2, 3, 4, 5]);
    expect(await all("desc")).toEqual([5, 4, 3, 2, 1]);
  });

  it("misses nothing while two replicas commit", async () => {
    const other = await server.replica();
    const database = await newDatabase(server.admin);
    const tables = [await newTable(server, {}, database), await newTable(server, {}, database.via(other))];
    const next = await follow(server.admin, { database: database.path.database });
    const seen = [];
    let writing = true;
    const written = Promise.all(tables.map((table) => commits(table, 15))).finally(() => (writing = false));
    while (writing) seen.push(...(await next()));
    await written;
    seen.push(...(await next()));
    for (const { id } of tables)
      expect(snapshotsOf(seen.filter(({ data }) => data.objectId === id))).toEqual(
        [...Array(15).keys()].map((n) => n + 1),
      );
  });

  it("passes a long stretch of other entries in steps, and says that there is more", async () => {
    const table = await newTable(server);
    const query = { database: table.path.database };
    const { cursor } = await table.call("listEvents", { query });
    await server.services.db.update(auditState).set({ position: sql`${auditState.position} + 250000` });
    await table.commit();
    const first = await table.call("listEvents", { query: { ...query, cursor } });
    expect(first).toMatchObject({ events: [], more: true });
    const second = await table.call("listEvents", { query: { ...query, cursor: first.cursor } });
    expect(second).toMatchObject({ events: [{ type: "table.committed" }], more: false });
  });

  it("is refused once events have been pruned, or the database has been restored", async () => {
    const own = await startServer({ auditRows: 5 });
    onTestFinished(own.close);
    const table = await newTable(own);
    const [lagging, current] = [await follow(own.admin), await follow(own.admin)];
    const { cursor } = await table.call("listEvents");
    await commits(table, 6);
    const copy = await restored(own, await backUp(own));
    expect((await copy.admin.fail("listEvents", { query: { cursor } })).message).toMatch(
      /before this one's database was restored/,
    );

    expect(await current()).toHaveLength(6);
    await maintainAuditLog(own.services);
    await expect(lagging()).rejects.toThrow(/have been pruned/);
    expect(await current()).toEqual([]);
    expect(snapshotsOf((await table.call("listEvents")).events)).toEqual([4, 5, 6]);
    expect(typesOf((await table.call("listEvents", { query: { order: "desc" } })).events).slice(3)).toEqual([
      "table.created",
      "database.created",
    ]);
  });
});

it("pushes no audit entry out of the log, however many events a request publishes", async () => {
  const own = await startServer({ auditRows: 20 });
  onTestFinished(own.close);
  const table = await newTable(own, { partitionKeys: ["dt"] });
  await table.call("markPartitionsDone", {
    body: { specs: Array.from({ length: 50 }, (_, at) => ({ dt: String(at) })) },
  });
  await maintainAuditLog(own.services);
  expect((await table.call("listAuditEntries", { query: { operation: "createTable" } })).entries).toHaveLength(1);
  expect((await table.call("listEvents")).events).toHaveLength(16);
});

it("names a mistake in a filter", async () => {
  const table = await newTable(server);
  const refusal = async (query) => (await table.fail("listEvents", { query })).message;
  expect(await refusal({ types: "table.commited" })).toMatch(/"table.commited" is unknown.*table\.committed/);
  expect(await refusal({ types: "commit" })).toMatch(/Choose from database\.\*, table\.\*/);
  expect(await refusal({ ...scopeOf(table), table: "typo" })).toMatch(/typo does not exist/);
  expect(await refusal({ table: "t" })).toMatch(/needs its database/);
  expect(await refusal({ cursor: "12" })).toMatch(/not one that the event feed gave out/);
});

it("follows a table's name through a swap, and not the table that has left it", async () => {
  const old = await newTable(server, {}, server.admin, "orders");
  const { database } = old.path;
  const fresh = await newTable(server, {}, server.admin.at({ database }), "staged");
  const next = await follow(server.admin, scopeOf(old));
  const rename = (from, to) =>
    old.call("renameTable", { body: { source: { database, object: from }, destination: { database, object: to } } });
  await rename("orders", "former");
  await rename("staged", "orders");
  await old
    .at({ table: "former" })
    .call("alterTable", { body: { changes: [{ action: "updateComment", comment: "c" }] } });
  await old.send({ ...(await old.nextCommit()), tableId: fresh.id });
  expect(briefly(await next())).toEqual([
    `table.renamed ${database}.orders`,
    `table.renamed ${database}.staged`,
    `table.committed ${database}.orders`,
  ]);
});

describe("who gets an event", () => {
  it("is whoever may read its object now", async () => {
    const admin = await inNewCatalog(server.admin);
    const { cursor } = await admin.call("listEvents", { query: { start: "now" } });
    const [mine, theirs] = [await newTable(server, {}, admin), await newTable(server, {}, admin)];
    const sibling = await newTable(server, {}, admin.at({ database: mine.path.database }));
    const [owner, reader, lister, stranger] = await Promise.all([1, 2, 3, 4].map(() => newUser({ admin })));
    await admin.call("setOwner", { body: { resource: tableResource(mine), owner: owner.principal } });
    await grant(admin, reader.principal, "SELECT", tableResource(theirs));
    await grant(admin, lister.principal, "LIST", { type: "DATABASE", database: mine.path.database });
    for (const table of [mine, theirs, sibling]) await table.commit();
    await (await newTable(server)).commit();

    const eventsOf = async ({ api }, types) => (await api.call("listEvents", { query: { types, cursor } })).events;
    const committed = async (user) => (await eventsOf(user, "table.committed")).map(({ data }) => data.objectId);
    expect(await committed({ api: admin })).toEqual([mine.id, theirs.id, sibling.id]);
    expect(await committed(owner)).toEqual([mine.id]);
    expect(await committed(reader)).toEqual([theirs.id]);
    expect(await committed(lister)).toEqual([mine.id, sibling.id]);
    expect(await eventsOf(stranger, "*")).toEqual([]);

    const resource = tableResource(theirs);
    await admin.call("revokePermission", { body: { principal: reader.principal, access: "SELECT", resource } });
    expect(await eventsOf(reader, "*")).toEqual([]);
  });

  it("is told when their access to a table lapses, and misses nothing once it is back", async () => {
    const table = await newTable(server);
    const { api, principal } = await newUser(server);
    const body = { principal, access: "SELECT", resource: tableResource(table) };
    await table.call("grantPermission", { body });
    const next = await follow(api, scopeOf(table));
    await table.call("revokePermission", { body });
    await table.commit();
    await expect(next()).rejects.toThrow(/needs SELECT/);
    await table.call("grantPermission", { body });
    expect(snapshotsOf(await next())).toEqual([1]);

    await table.call("dropTable");
    const successor = await newTable(server, {}, server.admin.at({ database: table.path.database }), table.path.table);
    await successor.commit();
    expect(typesOf(await next())).toEqual(["table.dropped"]);
    await expect(next()).rejects.toThrow(/needs SELECT/);
    await table.call("grantPermission", { body });
    expect(typesOf(await next())).toEqual(["table.created", "table.committed"]);
  });

  it("includes those out of whose reach a table is moved, who do not learn where to", async () => {
    const table = await newTable(server);
    const { database, table: object } = table.path;
    const { api, principal } = await newUser(server);
    await grant(table, principal, "LIST", { type: "DATABASE", database });
    const followers = [await follow(api, scopeOf(table)), await follow(server.admin, scopeOf(table))];
    const destination = { database: (await newDatabase(server.admin)).path.database, object: "hidden" };
    await table.call("renameTable", { body: { source: { database, object }, destination } });
    const [[told], [whole]] = await Promise.all(followers.map((next) => next()));
    expect([told.type, told.data.to, whole.data.to]).toEqual(["table.renamed", undefined, destination]);
    await expect(followers[1]()).rejects.toThrow(/does not exist/);
  });

  it("includes those who could read a table that was purged as soon as it was dropped", async () => {
    const admin = await inNewCatalog(server.admin, { trashRetentionSeconds: 0 });
    const table = await newTable(server, {}, admin, "t");
    const { database } = table.path;
    const [reader, lister, describer] = await Promise.all([1, 2, 3].map(() => newUser({ admin })));
    await grant(admin, reader.principal, "SELECT", tableResource(table));
    await grant(admin, lister.principal, "LIST", { type: "DATABASE", database });
    await grant(admin, describer.principal, "DESCRIBE", { type: "DATABASE", database });
    const followers = [await follow(reader.api, scopeOf(table)), await follow(lister.api), await follow(describer.api)];
    await table.commit();
    await table.call("dropDatabase");
    for (let sweeps = 0; sweeps < 3; sweeps++) await sweep(server.services);
    expect((await admin.call("listTrash")).entries).toEqual([]);
    expect((await Promise.all(followers.map((next) => next()))).map(typesOf)).toEqual([
      ["table.dropped"],
      ["table.dropped", "database.dropped"],
      ["database.dropped"],
    ]);
  });

  it("leaves a narrowed reader nothing of the rows or the hidden columns, unless their credential is trusted", async () => {
    const { cursor } = await server.admin.call("listEvents", { query: { start: "now" } });
    const table = await newTable(server, { partitionKeys: ["dt"], options: { "query-auth.enabled": "true" } });
    const user = await newUser(server);
    await grant(table, user.principal, "SELECT", tableResource(table));
    const columnMask = { onColumn: "dt", transform: '{"name":"NULL"}' };
    await table.call("createPolicy", { body: { principal: user.principal, columnMask } });
    await table.commit([added({ dt: "planted" })]);
    await table.call("markPartitionsDone", { body: { specs: [{ dt: "planted" }] } });
    await table.call("createTag", { body: { tagName: "planted" } });
    await table.alter({ action: "updateColumnComment", fieldNames: ["dt"], newComment: "planted" });

    const eventsOf = async (api) => (await api.call("listEvents", { query: { cursor } })).events;
    for (const types of [undefined, "partition.done"])
      expect((await user.api.fail("listEvents", { query: { ...scopeOf(table), types } })).message).toMatch(/narrowed/);
    await user.api.call("listEvents", { query: { ...scopeOf(table), types: "table.dropped" } });
    const events = (await eventsOf(user.api)).filter(({ data }) => data.objectId === table.id);
    expect(events).toMatchObject([{ type: "table.created" }, { type: "table.altered", data: { withheld: true } }]);
    expect(JSON.stringify(events)).not.toContain("planted");
    const all = await eventsOf(user.api.as(await trustedToken(server, user)));
    expect(all.filter((event) => JSON.stringify(event).includes("planted"))).toHaveLength(4);
  });
});
