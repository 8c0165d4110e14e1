import { describe, expect, it } from "vitest";
import { operations } from "../../src/generated/operations.ts";
import { copiedTable, row, settle, sourceTable, sweepCopies, useCopyServer } from "../copies/setup.ts";
import { inNewCatalog } from "../support/catalogs.ts";
import { newUser } from "../support/users.ts";
import { grant, resourceAt, statusOf } from "./grants.ts";
import { openOperations } from "./open-operations.ts";

const { server, engine } = useCopyServer();

describe("the reviews of access", () => {
  async function readsCopy(table, { name, principal }) {
    const body = { user: name, resource: resourceAt(table, "TABLE"), access: "SELECT" };
    const { readers } = await table.call("listNarrowedReaders");
    const { entries } = await table.call("listUserReach", { path: { name }, query: { kind: "rule" } });
    return {
      explained: (await table.call("explainAccess", { body })).readsCopy,
      listed: readers.find(({ reader }) => reader === principal)?.readsCopy,
      reach: entries.map((entry) => entry.readsCopy),
    };
  }

  it("say that a narrowed reader gets a copy, for as long as copies are on", async () => {
    const { table, reader } = await copiedTable(server);
    expect(await readsCopy(table, reader)).toEqual({ explained: true, listed: true, reach: [true, true, true] });
    await table.call("deleteProtectedCopies");
    const none = [undefined, undefined, undefined];
    expect(await readsCopy(table, reader)).toEqual({ explained: false, listed: false, reach: none });
  });

  it("do not say so of one who may lift the rules, or may only write", async () => {
    const { table, reader } = await copiedTable(server);
    await grant(table, "TABLE", "GRANT", reader);
    const none = [undefined, undefined, undefined];
    expect(await readsCopy(table, reader)).toEqual({ explained: false, listed: undefined, reach: none });

    const writer = await newUser(server);
    await grant(table, "TABLE", "UPDATE", writer);
    await table.filter(writer, "id < 100");
    // A rule's entry says only that its table has copies.
    expect(await readsCopy(table, writer)).toEqual({ explained: false, listed: false, reach: [true] });
  });
});

it("has a search give a copy's reader the table once, by the copy's columns only", async () => {
  const { table, reader } = await copiedTable(server);
  const { database, table: name } = table.path;
  const found = async (api, column) =>
    (await api.call("search", { query: { q: `${database}.${name}.${column}` } })).results;
  expect(await found(reader.table, "name")).toMatchObject([{ name }]);
  expect(await found(reader.table, "ssn")).toEqual([]);
  expect(await found(table, "ssn")).toMatchObject([{ name }]);
});

describe("the token of a refresh", () => {
  async function runningRefresh() {
    const { table } = await copiedTable(server);
    await table.append([row(3)]);
    engine.busy = true;
    await sweepCopies(server);
    const own = table.as(engine.statements.at(-1).catalogOptions.token);
    const [source, copy] = ["source", "copy"].map((name) => own.at({ database: "refresh", table: name }));
    return { table, own, source, copy };
  }

  it("has only the operations that one INSERT OVERWRITE calls", async () => {
    const { copy } = await runningRefresh();
    expect((await openOperations(copy)).sort()).toEqual([
      ...["authTableQuery", "commitTable", "getConfig", "getDatabase", "getLatestSnapshot", "getTable"],
      ...["getTableToken", "getView", "listDatabases"],
    ]);
  });

  it("reaches its two tables, and no other by any name, whatever everyone is granted", async () => {
    const { table, own, source, copy } = await runningRefresh();
    const namesake = await sourceTable(server, {}, await inNewCatalog(server.admin));
    const other = await sourceTable(server);
    for (const granted of [namesake, other]) await grant(granted, "TABLE", "ALL", { principal: "role:public" });
    const statuses = (api) =>
      Promise.all(
        ["getTable", "getTableToken", "authTableQuery"].map((operation) =>
          statusOf(api.call(operation, operations[operation].method === "POST" ? { body: {} } : {})),
        ),
      );
    for (const api of [source, copy]) expect(await statuses(api)).toEqual([200, 200, 200]);
    const { catalog } = namesake.path;
    for (const api of [
      own,
      own.at(other.path),
      own.at(namesake.path),
      source.at({ prefix: catalog, catalog }),
      source.at({ table: "source$branch_side" }),
      source.at({ table: table.path.table }),
      own.at({ table: "source" }),
    ])
      expect(await statuses(api), JSON.stringify(api.path)).toEqual([404, 404, 404]);
    expect((await own.call("listDatabases")).databases.filter((name) => name !== "refresh")).toEqual([]);
  });

  it("commits nothing to the table", async () => {
    const { table, own, source, copy } = await runningRefresh();
    await source.call("authTableQuery", { body: {} });
    const before = await table.latest();
    const body = await table.nextCommit([], { commitKind: "OVERWRITE" });
    const statuses = await Promise.all([own, source, copy].map((api) => statusOf(api.call("commitTable", { body }))));
    expect([statuses, await table.latest()]).toEqual([[404, 403, 403], before]);
  });

  it("stops working when its copy is retired, and when its job has ended", async () => {
    const retired = await runningRefresh();
    await retired.table.call("deleteProtectedCopies");
    expect(await statusOf(retired.source.call("getTableToken"))).toBe(403);
    engine.busy = false;
    await settle(server);

    const { source } = await runningRefresh();
    engine.busy = false;
    await settle(server);
    expect(await statusOf(source.call("getTableToken"))).toBe(401);
  });
});
