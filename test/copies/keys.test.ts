import { expect, test } from "vitest";
import { grant } from "../access/grants.ts";
import { COLUMNS, QUERY_AUTH } from "../access/guarded-table.ts";
import { KEYS } from "../storage/fake-s3.ts";
import { inNewCatalog } from "../support/catalogs.ts";
import { newDatabase, uniqueName } from "../support/tables.ts";
import { newUser } from "../support/users.ts";
import { vendingStore } from "../support/vending.ts";
import { sweepCopies, useCopyServer } from "./setup.ts";

const { server, engine } = useCopyServer();

async function tableOnStore(vending) {
  const { fake, storage } = await vendingStore();
  const settings = { warehouse: `s3://lake/${uniqueName("w")}`, storage: { ...storage, vending } };
  const database = await newDatabase(await inNewCatalog(server.admin, settings), "db");
  const schema = { fields: COLUMNS, options: QUERY_AUTH };
  await database.call("createTable", { body: { identifier: { database: "db", object: "t" }, schema } });
  const table = database.at({ table: "t" });
  const reader = await newUser(server);
  await grant(table, "COLUMN", "SELECT", reader, { columns: { columnNames: ["id"] } });
  return { fake, table, reader: table.as(reader.token) };
}

test("a refresh may only read its source, though the catalog lets other keys list the bucket", async () => {
  const { fake, table } = await tableOnStore({ type: "sts", allowBucketListing: true });
  await table.call("setProtectedCopies", { body: { maxAgeSeconds: 60 } });
  engine.busy = true;
  await sweepCopies(server);
  const job = table.as(engine.statements[0].catalogOptions.token).at({ database: "refresh", table: "source" });
  await job.call("getTableToken");
  const { path } = await table.call("getTable");
  const directory = path.replace("s3://", "arn:aws:s3:::");
  const allowed = JSON.parse(fake.sessions.at(-1).Policy).Statement.filter(({ Effect }) => Effect === "Allow");
  expect(allowed).toEqual([
    expect.objectContaining({ Action: ["s3:ListBucket"], Condition: expect.any(Object) }),
    expect.objectContaining({ Action: ["s3:HeadBucket"] }),
    { Effect: "Allow", Action: ["s3:GetObject"], Resource: [`${directory}/*`, directory] },
  ]);
});

test("a narrowed reader's keys to another table do not list the bucket, where names would show hidden partitions", async () => {
  const { fake, table, reader } = await tableOnStore({ type: "sts", allowBucketListing: true });
  const plain = table.at({ table: "plain" });
  await plain.call("createTable", {
    body: { identifier: { database: "db", object: "plain" }, schema: { fields: COLUMNS } },
  });
  await grant(plain, "TABLE", "SELECT", { principal: "role:public" });
  async function listsBucket({ token }) {
    await plain.as(token).call("getTableToken");
    const { Statement } = JSON.parse(fake.sessions.at(-1).Policy);
    return Statement.some(({ Action, Condition }) => Action.includes("s3:ListBucket") && !Condition);
  }
  expect([await listsBucket(reader), await listsBucket(await newUser(server))]).toEqual([false, true]);
});

test("there are no copies where all readers get one key", async () => {
  const { table, reader } = await tableOnStore({ type: "static", ...KEYS });
  const refusal = await table.fail("setProtectedCopies", { body: { maxAgeSeconds: 60 } });
  expect(refusal).toMatchObject({ status: 400, message: expect.stringContaining("one storage key") });
  expect((await reader.fail("getTableToken")).status).toBe(403);
});
