import fc from "fast-check";
import { beforeAll, expect, it } from "vitest";
import { operations } from "../../src/generated/operations.ts";
import { useServer } from "../support/server.ts";
import { added, newDatabase, newTable } from "../support/tables.ts";
import { madeOf } from "./texts.ts";

const server = useServer();
const runs = (numRuns) => ({ seed: 1, numRuns });
const NAMES = ["a", "a%", "a%a", "a_", "a\\", "aa", "a\u{10ffff}", "a\u{10ffff}\u{10ffff}a", "é", "a.a", "`", "a`.`a"];

const database = {};
beforeAll(async () => {
  Object.assign(database, await newDatabase(server.admin));
  for (const name of NAMES) await newTable(server, {}, database, name);
});

it("matches a pattern literally, but for a wildcard at its end", async () => {
  const prefixes = fc
    .tuple(fc.constantFrom(...NAMES), fc.nat(4))
    .map(([name, cut]) => [...name].slice(0, cut + 1).join(""));
  await fc.assert(
    fc.asyncProperty(prefixes, fc.boolean(), async (literal, open) => {
      const tableNamePattern = literal.replaceAll(/[\\%_]/g, "\\$&") + (open ? "%" : "");
      const { tables } = await database.call("listTables", { query: { tableNamePattern } });
      expect(tables.sort()).toEqual(
        NAMES.filter((name) => (open ? name.startsWith(literal) : name === literal)).sort(),
      );
    }),
    runs(100),
  );
});

it("finds a label by the quoted name of any table", async () => {
  for (const name of NAMES) {
    const label = {
      entityType: "TABLE",
      entityName: `${database.path.database}.\`${name.replaceAll("`", "``")}\``,
      key: "k",
    };
    await database.call("upsertLabel", { body: { ...label, value: name } });
    expect((await database.call("getLabel", { body: label })).value).toBe(name);
  }
});

it("answers any label name with the caller's mistake or with its labels", async () => {
  await fc.assert(
    fc.asyncProperty(fc.constantFrom("TABLE", "COLUMN"), madeOf(..."a`.$\0\ud800", "id"), async (entityType, rest) => {
      const body = { entityType, entityName: `${database.path.database}.${rest}`, key: "absent" };
      expect([400, 404]).toContain((await database.fail("getLabel", { body })).status);
    }),
    runs(100),
  );
});

const PAGED = Object.entries(operations).filter(([, { query }]) => "pageToken" in query);

it("answers a forged page marker, on every list, with a page or a 400", async () => {
  const table = await newTable(server, { partitionKeys: ["dt"] });
  await table.commit([added({ dt: "1" })]);
  const entity = { entityType: "DATABASE", entityName: table.path.database };
  const pieces = [...'[]",./:-1 ', "null", "1e999", "99999999999999999999", "\\u0000", "\\ud800", '["a"', "{}"];
  const whole = fc
    .array(fc.constantFrom("a", "\0", "\ud800", null, 1, 1e30, {}), { maxLength: 4 })
    .map((key) => JSON.stringify(key));
  const plain = fc.oneof(madeOf(...pieces), fc.constantFrom(...pieces), whole);
  const markers = fc.oneof(
    plain,
    plain.map((text) => Buffer.from(text).toString("base64url")),
  );
  expect(PAGED.length).toBeGreaterThan(20);
  await table.call("saveWebhook", { path: { name: "admin" }, body: { url: "http://127.0.0.1:1/" } });

  for (const [operation, { path }] of PAGED) {
    const api = table.at({ ...entity, name: "admin" });
    const body = operation === "previewMaintenance" ? { tasks: ["compact"] } : undefined;
    const query = { ...entity, resourceType: "CATALOG", q: operation === "search" ? "t" : undefined };
    const send = (pageToken) => api.call(operation, { query: { ...query, pageToken }, body });
    await send(undefined);
    await fc.assert(
      fc.asyncProperty(markers, async (pageToken) => {
        await send(pageToken).catch((error) => expect(error.status, path).toBe(400));
      }),
      runs(25),
    );
  }
});
