import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { day, newFormatTable } from "../support/partitions.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { added, FIELDS, newDatabase, newTable, uniqueName } from "../support/tables.ts";

const server = useServer();
const DATABASES = "/v1/default/databases";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const columns = (count) => times(count, (at) => ({ name: `c${at}`, type: "INT" }));
const nested = (depth) => (depth === 0 ? "INT" : { type: "ARRAY", element: nested(depth - 1) });
const createTable = (fields) => newTable(server, { fields });

async function createDatabase(body) {
  const reply = await server.admin.raw("POST", DATABASES, body);
  if (!reply.ok) throw { status: reply.status, ...(await reply.json()) };
}

const withField = (text) => createDatabase(`{"name":"${uniqueName("d")}","unknown":${text}}`);

async function createView(fields, object = "v") {
  const api = await newDatabase(server.admin);
  const identifier = { database: api.path.database, object };
  await api.call("createView", { body: { identifier, schema: { fields, query: "SELECT 1" } } });
}

async function createFunction(body) {
  await (await newDatabase(server.admin)).call("createFunction", { body: { name: "f", ...body } });
}

async function addColumn(fields, dataType) {
  await (await createTable(fields)).alter({ action: "addColumn", fieldNames: ["last"], dataType });
}

const partitioned = () => newTable(server, { partitionKeys: ["dt"] });

/** What is limited, the limit, and a request of a given size. */
const LIMITS = [
  ["JSON values", 3_000_000, (n) => withField(`[${"0,".repeat(n - 4)}0]`)],
  ["an object's members", 100_000, (n) => withField(`{${times(n, (at) => `"${at}":{"a":0}`)}}`)],
  ["JSON depth", 256, (n) => withField("[".repeat(n - 1) + "]".repeat(n - 1))],
  ["a column's type depth", 64, (n) => createTable([{ name: "c", type: nested(n) }])],
  ["an added column's type depth", 64, (n) => addColumn(FIELDS, nested(n))],
  ["a view's type depth", 64, (n) => createView([{ name: "c", type: nested(n) }])],
  ["a function's type depth", 64, (n) => createFunction({ inputParams: [{ name: "c", type: nested(n) }] })],
  ["a catalog's name", 255, (n) => server.admin.call("createCatalog", { body: { name: "c".repeat(n) } })],
  ["a database's name", 255, (n) => newDatabase(server.admin, "😀".repeat(n))],
  ["a table's name", 255, (n) => newTable(server, {}, server.admin, "😀".repeat(n))],
  ["a view's name", 255, (n) => createView(FIELDS, "😀".repeat(n))],
  ["a function's name", 255, (n) => createFunction({ name: "f".repeat(n) })],
  ["a table's columns", 20_000, (n) => createTable(columns(n))],
  ["a table's columns after an alter", 20_000, (n) => addColumn(columns(n - 1), "INT")],
  ["a row type's fields", 20_000, (n) => createView([{ name: "c", type: { type: "ROW", fields: columns(n) } }])],
  ["a view's columns", 20_000, (n) => createView(columns(n))],
  ["a function's parameters", 20_000, (n) => createFunction({ inputParams: columns(n) })],
  ["a commit's partitions", 100_000, async (n) => (await partitioned()).commit(times(n, (at) => added(day(`${at}`))))],
  ["partitions to create", 100_000, async (n) => (await newFormatTable(server)).add(times(n, String))],
  [
    "partitions to drop",
    100_000,
    async (n) => (await newFormatTable(server)).drop(times(n, String), { ignoreIfNotExists: true }),
  ],
  [
    "partitions to look up",
    1_000,
    async (n) =>
      (await partitioned()).call("listPartitionsByNames", { body: { specs: times(n, (at) => day(`${at}`)) } }),
  ],
];

describe.each(LIMITS)("%s", (_, limit, send) => {
  it(`may reach ${limit}, and one more gets a 400 that names the limit`, async () => {
    await send(limit);
    await expect(send(limit + 1)).rejects.toMatchObject({ status: 400, message: expect.stringContaining(`${limit}`) });
  });
});

describe("bodies", () => {
  const LIMIT = 32 * 2 ** 20;
  const padded = (bytes) => `{"name":"${uniqueName("d")}"}`.padEnd(bytes);

  /** Sends the headers alone, and resolves once the server has them. */
  async function announce(framing) {
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}`, expect: "100-continue", ...framing };
    const upload = request(server.url + DATABASES, { method: "POST", headers, agent: false });
    onTestFinished(() => void upload.on("error", () => {}).destroy());
    const answer = once(upload, "response").then(async ([reply]) => ({ ...reply.headers, ...(await json(reply)) }));
    answer.catch(() => {});
    await once(upload, "continue");
    return { upload, answer };
  }

  it("may reach 32 MiB, and one byte more gets a 413 that names the limit", async () => {
    await createDatabase(padded(LIMIT));
    const { answer } = await announce({ "content-length": LIMIT + 1 });
    expect(await answer).toMatchObject({ code: 413, message: expect.stringContaining("32 MiB") });
  });
});

it("a page holds at most 1,000 items, however many are asked for", async () => {
  const table = await newFormatTable(server);
  await table.add(times(1_001, String));
  for (const maxResults of [undefined, 1_000, 1_001, 2 ** 31 - 1]) {
    const { partitions, nextPageToken: pageToken } = await table.call("listPartitions", { query: { maxResults } });
    expect(partitions).toHaveLength(1_000);
    expect(await table.list({ pageToken })).toHaveLength(1);
  }
});
