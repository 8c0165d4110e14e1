import { beforeAll, describe, expect, test, vi } from "vitest";
import { grant } from "../../access/grants.ts";
import type { Api } from "../../support/api.ts";
import { newRole, newUser } from "../../support/users.ts";
import { ON_MINIO, useClients } from "./readers/clients.ts";
import { narrow, newOrders, readerOf } from "./readers/orders.ts";
import { admin, currentCopies, newMinioCatalog, turnCopiesOn } from "./scene.ts";

const clients = useClients();

const SOURCE = ["1,ssn-1,4111,red,Oslo,1", "2,ssn-2,4222,blue,Oslo,1"];
const [RED, BLUE] = [["1,41,red,Oslo,1"], ["2,42,blue,Oslo,1"]];
const TO_REFRESH = /REFRESH TABLE|refresh-the-table/;

let table: Api;
let reader: Api;
let user: Awaited<ReturnType<typeof newUser>>;
const roles = {};

beforeAll(async () => {
  // pypaimon 1.4 has no library for zstd.
  const options = { "query-auth.enabled": "true", "manifest.compression": "deflate" };
  table = await newOrders(await newMinioCatalog({ type: "sts" }), { options });
  user = await newUser({ admin });
  reader = table.as(user.token);
  await grant(table, "TABLE", "SELECT", user);
  for (const team of ["red", "blue"]) {
    // Its other member keeps the copy in being, so that a session could go on reading it.
    roles[team] = await newRole({ admin }, [await newUser({ admin })]);
    await narrow(table, roles[team], team);
  }
  const rows = "(1, 'ssn-1', '4111', 'red', 'Oslo', 1), (2, 'ssn-2', '4222', 'blue', 'Oslo', 1)";
  await clients.sql("spark", table, `INSERT INTO orders VALUES ${rows}`);
  await turnCopiesOn(table, "spark");
  await currentCopies(table);
});

const member = (operation: string, team: string) =>
  admin.call(operation, { path: { name: roles[team].name, user: user.name } });

const RECOVERIES = {
  Spark: () => clients.sql("spark", reader, "REFRESH TABLE orders"),
  Flink: () => clients.closeSession("flink", reader),
};

/** Java fails until it opens the table again. The others come right by themselves, and give nothing else meanwhile. */
async function expectOnly(client: string, rows: string[], javaFailure: RegExp) {
  if (client in RECOVERIES) {
    await expect(clients.read(client, reader)).rejects.toThrow(javaFailure);
    await expect(clients.read(client, reader, { count: true })).rejects.toThrow(javaFailure);
    await RECOVERIES[client]();
  }
  expect(await vi.waitFor(() => clients.read(client, reader), { timeout: 60_000, interval: 1_000 })).toEqual(rows);
}

test.concurrent.each(ON_MINIO)("%s reads the table while no rule applies", async (client) => {
  expect(await clients.read(client, reader)).toEqual(SOURCE);
});

describe.each([
  ["is first narrowed", () => member("addRoleMember", "red"), RED, TO_REFRESH],
  [
    "changes role",
    () => member("addRoleMember", "blue").then(() => member("removeRoleMember", "red")),
    BLUE,
    TO_REFRESH,
  ],
  ["is narrowed no more", () => member("removeRoleMember", "blue"), SOURCE, /manifest-list-/],
])("when the reader %s", (_, change, rows, javaFailure) => {
  beforeAll(async () => {
    for (const release of ["2.1", "1.4"]) await clients.pypaimon(release, "hold", reader);
    await change();
  });

  test.concurrent.each(ON_MINIO)("an open session of %s never gives the former rows", (client) =>
    expectOnly(client, rows, javaFailure),
  );

  test.concurrent.each(["2.1", "1.4"])("a table that pypaimon %s holds fails", async (release) => {
    await expect(clients.pypaimon(release, "read_held", reader)).rejects.toThrow(
      /No permission|ACCESS_DENIED|manifest-list-/,
    );
  });
});

describe("when copies are turned off", () => {
  beforeAll(async () => {
    reader = await readerOf(table, "red");
    await Promise.all(ON_MINIO.map((client) => clients.read(client, reader)));
    await table.call("deleteProtectedCopies");
  });

  test.concurrent.each(ON_MINIO)("an open session of %s is refused", async (client) => {
    await expect(clients.read(client, reader)).rejects.toThrow(/is narrowed|No permission|access-denied/);
  });

  describe("and on again", () => {
    beforeAll(async () => {
      await turnCopiesOn(table, "spark");
      await currentCopies(table);
    });

    test.concurrent.each(ON_MINIO)("%s reads the new copy", (client) => expectOnly(client, RED, TO_REFRESH));
  });
});
