import { expect, it } from "vitest";
import { paimonTable } from "../iceberg/paimon-table.ts";
import { run } from "../support/process.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { newTable } from "../support/tables.ts";

const server = useServer();
const nameOf = ({ path }) => `${path.database}.${path.table}`;
const lakeward = (...words) =>
  run(words, { cwd: server.directory, env: { LAKEWARD_URI: server.url, LAKEWARD_TOKEN: ADMIN_TOKEN } });

it("tells a key table's rows from its stored records", async () => {
  const table = await paimonTable(server, { primaryKeys: ["id"], options: { bucket: "1" } });
  const rows = [{ id: 1n }, { id: 2n }];
  const remove = [await table.append(rows), await table.append(rows), await table.append(rows)];
  const { stdout, stderr } = await lakeward("tables", "describe", nameOf(table));
  expect(stdout).toMatch(/^Rows +unknown\nRecords +6$/m);
  expect(stderr).toContain("old versions of updated and deleted rows");
  await table.commit({ add: [await table.file(rows, { level: 5 })], remove });
  expect((await lakeward("tables", "describe", nameOf(table))).stdout).toMatch(/^Rows +2\nRecords +2$/m);
});

it("finds a partition by its date and its second key, past what one request tests", async () => {
  const fields = ["DATE", "INT", "INT"].map((type, id) => ({ id, name: ["day", "store", "sold"][id], type }));
  const table = await newTable(server, { fields, partitionKeys: ["day", "store"] });
  for (let day = 20_514; day <= 20_524; day++) {
    const partitionSpecs = Array.from({ length: 1_000 }, (_, store) => ({ day: String(day), store: String(store) }));
    await table.call("createPartitions", { body: { partitionSpecs } });
  }
  const q = 'store="7" day=2026-03-02';
  expect(await table.call("findPartitions", { query: { q } })).toEqual({
    partitions: [],
    nextPageToken: expect.any(String),
  });
  const { stdout } = await lakeward("tables", "partitions", nameOf(table), "--match", q);
  expect(stdout).toMatch(/^PARTITION.*\nday=2026-03-02\/store=7 +0 +0 +0\n$/);
});

it("shows what tells a name from its look-alikes, and leaves JSON exact", async () => {
  const names = ["shop", "shop ", "sh\u200bop"];
  for (const name of names) await server.admin.call("createDatabase", { body: { name } });
  const [text, json] = await Promise.all([lakeward("databases", "list"), lakeward("databases", "list", "--json")]);
  expect(text.stdout.match(/^sh\S+/gm)).toEqual(["shop", "shop␣", "sh\\u200bop"]);
  for (const name of names) expect(json.stdout).toContain(JSON.stringify(name));
});
