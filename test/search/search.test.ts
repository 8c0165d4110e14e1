import { eq } from "drizzle-orm";
import { beforeAll, describe, expect, it } from "vitest";
import { sequenceEntries } from "../../src/catalog/audit/sequence.ts";
import { sweep } from "../../src/catalog/sweep.ts";
import { auditEntries, auditState } from "../../src/db/schema/audit.ts";
import { eventCursors } from "../../src/db/schema/events.ts";
import { searchEntries } from "../../src/db/schema/search.ts";
import { grant } from "../access/grants.ts";
import { guardedTable, QUERY_AUTH } from "../access/guarded-table.ts";
import type { Api } from "../support/api.ts";
import { inNewCatalog } from "../support/catalogs.ts";
import { backUp, restored } from "../support/copies.ts";
import { run } from "../support/process.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { newDatabase, newTable } from "../support/tables.ts";
import { newUser, trustedToken } from "../support/users.ts";
import { fieldsOf, found, fullName, label, newView, search } from "./support.ts";

const server = useServer();
const row = (...fields) => ({ type: "ROW", fields });
let sales: Api;

beforeAll(async () => {
  const { admin } = server;
  await admin.call("createDatabase", { body: { name: "sales", options: { comment: "The web shop" } } });
  sales = admin.at({ database: "sales" });
  const [hr, dotted] = [await newDatabase(admin, "HR"), await newDatabase(admin, "eu.west")];
  const address = { name: "address", type: row({ id: 10, name: "postCode", type: "STRING" }) };
  const lines = { name: "lines", type: { type: "ARRAY", element: row({ id: 11, name: "sku", type: "STRING" }) } };
  const customer = { name: "customer_id", description: "Who pays. See v1.2" };
  for (const [database, name, schema] of [
    [sales, "orders", { fields: fieldsOf("id", customer, address, lines) }],
    [sales, "orders_2030", {}],
    [sales, "daily_orders", {}],
    [sales, "preorders", {}],
    [sales, "basket", { fields: fieldsOf("orders") }],
    [sales, "totals", { fields: fieldsOf("n_orders_all") }],
    [sales, "tagged", {}],
    [sales, "a", { comment: "Made from orders" }],
    [sales, "fact_Chargeback_daily", { comment: "每日退款明细" }],
    [sales, "Größe ΟΔΟΣ İl", {}],
    [sales, "订单", {}],
    [sales, "100%", { comment: "C:\\it's a\0b" }],
    [hr, "orders", { fields: fieldsOf("old_customer_id") }],
    [dotted, "x y.z", {}],
  ])
    await newTable(server, schema, database, name);
  await label(admin, "TABLE", "sales.tagged", "feeds", "orders");
  await label(admin, "COLUMN", "sales.orders.address.postCode", "PII", "Sensitive");
  await label(admin, "DATABASE", "HR", "steward", "Payroll");
  await newView(sales, "Refund_view", { fields: fieldsOf("reason"), comment: "Money back" });
  await sales.call("createFunction", { body: { name: "geo.refundRate", comment: "Money out" } });
  const definition = { format: "ossie-yaml", content: "measures:\n  - name: net_revenue\n" };
  await sales.call("upsertSemanticView", { path: { semanticView: "refunds" }, body: { definition } });
});

describe("a search", () => {
  it.each([
    ["chargeback", ["sales.fact_Chargeback_daily"]],
    ["  GEBA\u3000", ["sales.fact_Chargeback_daily"]],
    ["ｃｈａｒｇｅ", ["sales.fact_Chargeback_daily"]],
    ["daily fact", ["sales.fact_Chargeback_daily"]],
    ["GRÖSSE", ["sales.Größe ΟΔΟΣ İl"]],
    ["gro\u0308ß οδος il", ["sales.Größe ΟΔΟΣ İl"]],
    ["订", ["sales.订单"]],
    ["单", ["sales.订单"]],
    ["退款", ["sales.fact_Chargeback_daily"]],
    ["明细 chargeback", ["sales.fact_Chargeback_daily"]],
    ["日退款明", ["sales.fact_Chargeback_daily"]],
    ["款退", []],
    ["customer_id", ["sales.orders", "HR.orders"]],
    ["POSTCODE", ["sales.orders"]],
    ["lines.sku", ["sales.orders"]],
    ["ku", ["sales.orders"]],
    ["pii=sens", ["sales.orders"]],
    ["pays. see V1.2", ["sales.orders"]],
    ["web shop", ["sales"]],
    ["payroll", ["HR"]],
    ["sales", ["sales"]],
    ["refund", ["sales.refunds", "sales.Refund_view", "sales.geo.refundRate"]],
    ["reason", ["sales.Refund_view"]],
    ["money", ["sales.Refund_view", "sales.geo.refundRate"]],
    ["net_rev", ["sales.refunds"]],
    ["hr.orders", ["HR.orders"]],
    [" hr . ORD ", ["HR.orders"]],
    ["`HR`.`orders`", ["HR.orders"]],
    ["hr.", ["HR.orders"]],
    ["hr orders", ["HR.orders"]],
    ["hr sales", []],
    ["sales.chargeback", ["sales.fact_Chargeback_daily"]],
    ["sales.orders.customer_id", ["sales.orders"]],
    ["Default.hr.orders", ["HR.orders"]],
    ["default.sales.orders.customer_id", ["sales.orders"]],
    ["sales.orders.address.postcode", ["sales.orders"]],
    ["sales.geo.refundrate", ["sales.geo.refundRate"]],
    ["`eu.west`.`x y.z`", ["eu.west.x y.z"]],
    ["eu.west", ["eu.west"]],
    ["`x y", ["eu.west.x y.z"]],
    ["`y x`", []],
    ['"x y.z"', ["eu.west.x y.z"]],
    ["%", ["sales.100%"]],
    ["sales.%", ["sales.100%"]],
    ["s_les.orders", []],
    ["o_ders", []],
    ["\\", ["sales.100%"]],
    [":\\it's", ["sales.100%"]],
    ["a\0b", ["sales.100%"]],
    ["' | !(", []],
  ])("for %j finds %j", async (q, expected) => {
    expect(await found(server.admin, q)).toEqual(expected);
  });

  it("finds a text by each of its parts of up to four characters", async () => {
    const characters = [..."İ😀ß单'\\"];
    await newView(sales, "mixed", { comment: characters.join("") });
    for (const start of characters.keys()) {
      for (let end = start + 1; end <= Math.min(start + 4, characters.length); end++) {
        const q = characters.slice(start, end).join("");
        const { results } = await search(server.admin, q, { kind: "VIEW" });
        expect(results.find(({ name }) => name === "mixed")?.matches.at(-1).in, q).toBe("comment");
      }
    }
  });

  const ORDERS = ["orders", "orders_2030", "daily_orders", "preorders", "basket", "totals", "tagged", "a"];
  const ranked = ["HR.orders", ...ORDERS.map((name) => `sales.${name}`)];

  it("ranks names, then columns, labels and comments, each from the closest match", async () => {
    expect(await found(server.admin, "orders")).toEqual(ranked);
    for (const q of ["sales.orders", "sales orders"])
      expect((await found(server.admin, q)).slice(0, 4)).toEqual(ranked.slice(1, 5));
  });

  it("is paged in that order, and counts all pages", async () => {
    const pages = [];
    for (let pageToken: string | undefined; pageToken !== null; pageToken = pages.at(-1).nextPageToken)
      pages.push(await search(server.admin, "orders", { maxResults: 3, pageToken }));
    expect(pages.map(({ total, results }) => [total, results.map(fullName)])).toEqual(
      [0, 3, 6].map((at) => [9, ranked.slice(at, at + 3)]),
    );
  });

  it("keeps to a kind or a database", async () => {
    expect(await found(server.admin, "refund", { kind: "VIEW" })).toEqual(["sales.Refund_view"]);
    expect(await found(server.admin, "refund", { kind: "SEMANTIC_VIEW" })).toEqual(["sales.refunds"]);
    expect(await found(server.admin, "orders", { database: "HR" })).toEqual(["HR.orders"]);
  });

  it("says what matched", async () => {
    expect((await search(server.admin, "sales order postcode sensitive pays")).results).toEqual([
      {
        kind: "TABLE",
        database: "sales",
        name: "orders",
        matches: [
          { in: "database", text: "sales" },
          { in: "name", text: "orders" },
          { in: "column", text: "address.postCode" },
          { in: "label", column: "address.postCode", text: "PII=Sensitive" },
          { in: "comment", column: "customer_id", text: "Who pays. See v1.2" },
        ],
        moreMatches: 0,
      },
    ]);
    const [{ matches }] = (await search(server.admin, "sales.orders")).results;
    expect(matches).toEqual([{ in: "name", text: "orders" }]);
  });

  it.each([
    [{ q: " ` ` " }, "blank"],
    [{ q: "a ".repeat(17) }, "limit of 16"],
    [{ q: "a".repeat(1_001) }, "1000 characters"],
    [{ q: "a", pageToken: "x" }, "page marker"],
    [{ q: "a", pageToken: `[0,"\\u0000","b","${crypto.randomUUID()}"]` }, "page marker"],
  ])("refuses %#", async (query, cause) => {
    expect(await server.admin.fail("search", { query })).toMatchObject({
      status: 400,
      message: expect.stringContaining(cause),
    });
  });

  it("reaches the last of 3,000 columns, and the end of long labels, in its own catalog only", async () => {
    const database = await newDatabase(await inNewCatalog(server.admin), "big");
    const columns = Array.from({ length: 3_000 }, (_, at) => `metric_${at}`);
    await newTable(server, { fields: fieldsOf(...columns) }, database, "wide");
    await label(database, "TABLE", "big.wide", "notes", `${"ß".repeat(32_000)} Needle 😀`);
    expect((await search(database, "metric_2999")).results).toMatchObject([{ matches: [{ text: "metric_2999" }] }]);
    expect((await search(database, "metric_")).results).toMatchObject([{ moreMatches: 2_995 }]);
    const [{ matches }] = (await search(database, "needle")).results;
    expect(matches).toEqual([{ in: "label", text: `…${"ß".repeat(29)} Needle 😀` }]);

    // More distinct n-grams than the index takes for one object.
    const chinese = (step) =>
      String.fromCharCode(...Array.from({ length: 20_000 }, (_, at) => 0x4e00 + ((at * step) % 20_011)));
    for (const step of [1, 2, 3]) await label(database, "TABLE", "big.wide", `k${step}`, chinese(step));
    expect(await found(database, chinese(3).slice(-4))).toEqual(["big.wide"]);
    expect(await found(database, "chargeback")).toEqual([]);
    expect(await found(server.admin, "needle")).toEqual([]);
  });
});

describe("the index", () => {
  it("shows each change at once, on another replica", async () => {
    const database = await newDatabase(server.admin, "fresh");
    const other = (await server.replica()).admin;
    const table = await newTable(server, {}, database, "zebra");
    expect(await found(other, "zebra")).toEqual(["fresh.zebra"]);

    await table.alter({ action: "renameColumn", fieldNames: ["name"], newName: "stripes" });
    expect(await found(other, "stripes")).toEqual(["fresh.zebra"]);
    await table.call("rollbackSchema", { body: { schemaId: 0 } });
    expect(await found(other, "stripes")).toEqual([]);
    await label(table, "TABLE", "fresh.zebra", "habitat", "savanna");
    expect(await found(other, "savanna")).toEqual(["fresh.zebra"]);
    await table.call("deleteLabel", { body: { entityType: "TABLE", entityName: "fresh.zebra", key: "habitat" } });
    expect(await found(other, "savanna")).toEqual([]);

    const names = {
      source: { database: "fresh", object: "zebra" },
      destination: { database: "fresh", object: "okapi" },
    };
    await table.call("renameTable", { body: names });
    expect([await found(other, "zebra"), await found(other, "okapi")]).toEqual([[], ["fresh.okapi"]]);

    const restore = async (name) => {
      const [{ id }] = (await database.call("listTrash")).entries;
      await database.call("restoreFromTrash", { path: { id }, body: { name } });
    };
    await database.at({ table: "okapi" }).call("dropTable");
    expect(await found(other, "okapi")).toEqual([]);
    await restore("quagga");
    expect(await found(other, "quagga")).toEqual(["fresh.quagga"]);
    await database.call("dropDatabase");
    expect([await found(other, "quagga"), await found(other, "fresh")]).toEqual([[], []]);
    await restore("reborn");
    expect([await found(other, "reborn.quagga"), await found(other, "fresh.quagga")]).toEqual([["reborn.quagga"], []]);
  });

  it("is not written by a search that follows only commits", async () => {
    const table = await newTable(server);
    await search(table, "orders");
    const before = await server.services.db.select().from(eventCursors);
    await table.commit();
    expect((await search(table, "orders")).complete).toBe(true);
    expect(await server.services.db.select().from(eventCursors)).toEqual(before);
  });

  it("catches up with changes whose events have been pruned", async () => {
    const { db } = server.services;
    const { id, path } = await newTable(server, {}, sales, "unheard");
    const last = await sequenceEntries(db);
    await db.delete(auditEntries).where(eq(auditEntries.objectId, id));
    await db.update(auditState).set({ prunedThrough: last });
    expect(await found(server.admin, path.table)).toEqual(["sales.unheard"]);
  });

  it("comes back whole from a backup", async () => {
    await search(server.admin, "orders");
    const { admin } = await restored(server, await backUp(server));
    for (const q of ["orders", "单", ":\\it's"]) expect(await search(admin, q)).toEqual(await search(server.admin, q));
  });

  it("says that it is incomplete while it is being made, and the sweep completes it", async () => {
    const { db } = server.services;
    const database = await newDatabase(await inNewCatalog(server.admin), "long");
    // No two of these fit one step.
    for (const name of ["first", "second", "third"])
      await newView(database, `slow_${name}`, { query: " ".repeat(1_100_000) });
    await db.delete(searchEntries);
    await db.delete(eventCursors);
    let time = Date.now();
    const hurried = database.via(await server.replica({ now: () => (time += 5_000) }));
    const early = await search(hurried, "slow_");
    expect([early.complete, early.total < 3]).toEqual([false, true]);
    expect((await hurried.call("listViewDetails", { query: { q: "THIRD" } })).viewDetails).toHaveLength(1);
    // Its clock stands still, so that one sweep has time for all.
    await sweep({ ...server.services, now: () => time });
    expect(await search(hurried, "slow_")).toMatchObject({ complete: true, total: 3 });
  });
});

describe("a caller", () => {
  const seenBy = async ({ api }, q, query = {}) => {
    const { results, total, nextPageToken } = await search(api, q, query);
    return [results.map(fullName), total, nextPageToken];
  };

  it("finds only what they may read, in full pages and true counts", async () => {
    const user = await newUser(server);
    expect(await seenBy(user, "orders")).toEqual([[], 0, null]);
    expect(await seenBy(user, "web shop")).toEqual([[], 0, null]);
    for (const table of ["tagged", "a"]) await grant(sales.at({ table }), "TABLE", "SELECT", user);
    expect(await seenBy(user, "orders", { maxResults: 2 })).toEqual([["sales.tagged", "sales.a"], 2, null]);
    expect(await seenBy(user, "web shop")).toEqual([["sales"], 1, null]);
    expect(await seenBy(user, "refund")).toEqual([[], 0, null]);
    await grant(sales, "DATABASE_ALL", "UPDATE", user);
    expect([(await seenBy(user, "orders"))[1], (await seenBy(user, "refund"))[1]]).toEqual([8, 0]);
    await grant(sales, "DATABASE", "LIST", user);
    expect([(await seenBy(user, "orders"))[1], (await seenBy(user, "refund"))[1]]).toEqual([8, 3]);
  });

  it("finds what they own, and nothing by a grant that has expired", async () => {
    const user = await newUser(server);
    const database = await newDatabase(server.admin, "mine");
    await grant(database, "DATABASE", "CREATETABLE", user);
    await newTable(server, {}, database.as(user.token), "yak_own");
    const expireTime = new Date(server.services.now() + 60_000).toISOString().replace(/\.\d+Z/, "Z");
    await grant(await newTable(server, {}, database, "yak_lent"), "TABLE", "SELECT", user, { expireTime });
    expect(await found(user.api, "yak")).toEqual(["mine.yak_own", "mine.yak_lent"]);
    server.advance(60_000);
    expect(await found(user.api, "yak")).toEqual(["mine.yak_own"]);
  });

  it("who is narrowed learns nothing of hidden columns or withheld labels", async () => {
    const secret = { name: "llama", type: row({ id: 9, name: "diagnosis", type: "STRING" }), description: "oncology" };
    const fields = fieldsOf({ name: "dt", description: "llama day" }, "ward", secret);
    const { table, reader, limit, mask, filter } = await guardedTable(server, { fields, options: QUERY_AUTH });
    const name = `${table.path.database}.${table.path.table}`;
    await label(table, "TABLE", name, "rows", "whole-7");
    for (const column of ["dt", "ward", "llama"])
      await label(table, "COLUMN", `${name}.${column}`, "max", `top-${column}`);
    const plain = await newTable(server, { fields: fieldsOf("llamas") }, table, "plain");
    await grant(plain, "TABLE", "SELECT", reader);
    const WORDS = ["diagnosis", "oncology", `${name}.llama`, "whole-7", "top-llama", "ward", "top-ward", "top-dt"];
    const finding = async (api) => {
      const totals = await Promise.all(WORDS.map(async (word) => (await search(api, word)).total));
      return WORDS.filter((_, at) => totals[at] > 0);
    };

    await limit({ excludedColumnNames: ["llama"] });
    expect(await finding(reader.api)).toEqual(["ward", "top-ward", "top-dt"]);
    // The hidden column is the best match, and so would put its table first.
    expect((await found(server.admin, "llama"))[0]).toBe(name);
    expect((await search(reader.api, "llama")).results).toMatchObject([
      { name: "plain" },
      { matches: [{ in: "comment", column: "dt" }], moreMatches: 0 },
    ]);
    await mask("ward");
    expect(await finding(reader.api)).toEqual(["ward", "top-dt"]);
    await filter();
    expect(await finding(reader.api)).toEqual(["ward"]);

    expect(await finding(table.as(await trustedToken(server, reader)))).toEqual(WORDS);
    await grant(table, "TABLE", "GRANT", reader);
    expect(await finding(reader.api)).toEqual(WORDS);
  });
});

describe("a list's filter", () => {
  it.each([
    [" CHARGEBACK ", ["fact_Chargeback_daily"]],
    ["daily ord", ["daily_orders"]],
    ["GRÖSSE", ["Größe ΟΔΟΣ İl"]],
    ["grö ß il", ["Größe ΟΔΟΣ İl"]],
    ["单", ["订单"]],
    ["Sales. 订", ["订单"]],
    ["sales.preo", ["preorders"]],
    ["hr.preo", []],
    ["sales", []],
    ["%", ["100%"]],
    ["o_ders", []],
    ["\0", []],
  ])("%j keeps %j", async (q, expected) => {
    expect((await sales.call("listTables", { query: { q } })).tables).toEqual(expected);
    const { tables } = await sales.call("listTableSummaries", { query: { q } });
    expect(tables.map(({ name }) => name)).toEqual(expected);
  });

  it("is paged, and serves every kind", async () => {
    const first = await sales.call("listTables", { query: { q: "ORDERS", maxResults: 3 } });
    const second = await sales.call("listTables", { query: { q: "ORDERS", pageToken: first.nextPageToken } });
    expect([first.tables, second.tables]).toEqual([["daily_orders", "orders", "orders_2030"], ["preorders"]]);
    expect((await sales.call("listDatabases", { query: { q: "WEST" } })).databases).toEqual(["eu.west"]);
    for (const [operation, key] of [
      ["listViewDetails", "viewDetails"],
      ["listFunctionDetails", "functionDetails"],
      ["listSemanticViews", "semanticViews"],
    ]) {
      const count = async (q) => (await sales.call(operation, { query: { q } }))[key].length;
      expect([await count("FUND"), await count("funk")], operation).toEqual([1, 0]);
    }
  });

  it("leaves Paimon's name patterns as prefixes, in which case counts", async () => {
    const named = async (tableNamePattern) => (await sales.call("listTables", { query: { tableNamePattern } })).tables;
    expect([await named("orders%"), await named("ORDERS%")]).toEqual([["orders", "orders_2030"], []]);
  });
});

describe("the command line", () => {
  const lakeward = (...words) =>
    run(words, { cwd: server.directory, env: { LAKEWARD_URI: server.url, LAKEWARD_TOKEN: ADMIN_TOKEN } });

  it("searches, and says what matched and that there is more", async () => {
    const { code, stdout, stderr } = await lakeward("search", "CUSTOMER_ID", "orders", "--limit", "1");
    expect([code, ...stdout.trim().split("\n")]).toEqual([
      0,
      expect.stringMatching(/^NAME +KIND +MATCHED$/),
      expect.stringMatching(/^sales\.orders +table +column customer_id; name$/),
    ]);
    expect(stderr).toContain("Raise --limit");
  });

  it("filters lists", async () => {
    const { stdout } = await lakeward("tables", "list", "--filter", "hr. ORD", "--json");
    expect(JSON.parse(stdout)).toEqual([{ database: "HR", object: "orders" }]);
    expect((await lakeward("databases", "list", "--filter", "WEST")).stdout).toBe("NAME\neu.west\n");
  });
});
