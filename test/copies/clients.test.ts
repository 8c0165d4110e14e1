import { expect, test } from "vitest";
import { grant } from "../access/grants.ts";
import type { Api } from "../support/api.ts";
import { inNewCatalog } from "../support/catalogs.ts";
import { newTable, openTable } from "../support/tables.ts";
import { newUser } from "../support/users.ts";
import { vendingStore } from "../support/vending.ts";
import { copiedTable, useCopyServer } from "./setup.ts";

const { server } = useCopyServer();

const JAVA = { "user-agent": "Paimon/2.1.0(Apache-HttpClient/5.5.1)" };
const PYTHON = { "user-agent": "pypaimon/2.1.0(python-requests/2.32.5)" };
const RUST = { "user-agent": "reqwest", "x-lakeward-engine": "from-config" };

function ask(api: Api, client: object, route = "", body?: string) {
  const { prefix, database, table } = api.path;
  return api.raw(body ? "POST" : "GET", `/v1/${prefix}/databases/${database}/tables/${table}${route}`, body, client);
}

test("each client is given only the refusing options that leave its batch reads alone", async () => {
  const { reader } = await copiedTable(server);
  const refusals = async (client) => {
    const { options } = (await (await ask(reader.table, client)).json()).schema;
    return Object.keys(options).filter((key) => options[key].includes("protected copy"));
  };
  expect(await refusals(JAVA)).toEqual(expect.arrayContaining(["scan.bounded.watermark", "write-only"]));
  expect(await refusals(PYTHON)).toEqual(["file.compression.zstd-level"]);
  expect([await refusals(RUST), await refusals({})]).toEqual([[], []]);
});

test("a new copy names its earliest snapshot, which pypaimon would take to be 1", async () => {
  const { reader } = await copiedTable(server);
  const copy = await openTable(server, reader.table);
  expect(await copy.files.read("snapshot/EARLIEST")).toBe(String((await copy.latest()).snapshot.id));
});

test("a table that is created like a copy does not get those options", async () => {
  const { reader } = await copiedTable(server);
  const { schema } = await (await ask(reader.table, JAVA)).json();
  const like = await newTable(server, schema);
  expect((await like.call("getTable")).schema.options).toEqual({ bucket: "-1", "file.format": "parquet" });
});

test("a copy that is not ready has clients retry after a second, so that they soon show the message", async () => {
  const { table, reader } = await copiedTable(server);
  await table.mask(reader, "dt", "NULL");
  const reply = await ask(reader.table, JAVA);
  expect([reply.status, reply.headers.get("retry-after")]).toEqual([503, "1"]);
  expect((await reply.json()).message).toMatch(/is being made\. Try again in/);
});

test("DuckDB, which hides the message of a 503, is told by a 400 that its copy is not ready", async () => {
  const { table, reader } = await copiedTable(server);
  await table.mask(reader, "dt", "NULL");
  const route = `/iceberg/v1/default/namespaces/${table.path.database}/tables/${table.path.table}`;
  const load = (agent) => reader.table.raw("GET", route, undefined, { "user-agent": agent });
  expect([(await load("duckdb/v1.5.5")).status, (await load("PyIceberg/0.12.0")).status]).toEqual([400, 503]);
});

test("an engine that asks for the rules of a copy's reader is told to open the table again", async () => {
  const { table, reader } = await copiedTable(server);
  const auth = (client) => ask(reader.table, client, "/auth", '{"select": ["id"]}');
  expect((await (await auth(JAVA)).json()).message).toContain("Run REFRESH TABLE");
  expect((await (await auth({})).json()).filter).toHaveLength(1);
  await table.call("deleteProtectedCopies");
  expect((await (await auth(JAVA)).json()).filter).toHaveLength(1);
});

test("pypaimon keeps keys for seconds only where a rule could give its reader a copy", async () => {
  const { storage } = await vendingStore();
  const catalog = await inNewCatalog(server.admin, { warehouse: "s3://lake/copies", storage });
  const user = await newUser(server);
  const [guarded, plain] = [
    await newTable(server, { options: { "query-auth.enabled": "true" } }, catalog),
    await newTable(server, {}, catalog),
  ];
  for (const table of [guarded, plain]) await grant(table, "TABLE", "SELECT", user);
  const isKept = async (api, client) =>
    (await (await ask(api, client, "/token")).json()).expiresAtMillis > server.services.now() + 3_660_000;
  expect(await isKept(guarded.as(user.token), PYTHON)).toBe(false);
  expect(await isKept(guarded.as(user.token), JAVA)).toBe(true);
  expect(await isKept(plain.as(user.token), PYTHON)).toBe(true);
  expect(await isKept(guarded, PYTHON)).toBe(true);
});
