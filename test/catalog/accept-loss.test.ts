import { expect, test } from "vitest";
import { release, tryHold } from "../../src/catalog/changes/lease.ts";
import { useServer } from "../support/server.ts";
import { newTable } from "../support/tables.ts";

const server = useServer();

test.each([
  ["reported", false],
  ["accepted", true],
])("a loss is %s although a check holds the table for a moment", async (_, acceptLoss) => {
  const table = await newTable(server);
  await table.commitReadable();
  await table.commitReadable();
  await table.files.delete("snapshot/snapshot-2");
  const hold = await tryHold(server.services, table.id, 60_000);
  const sleep = (milliseconds) => release(server.services.db, hold).then(() => server.platform.sleep(milliseconds));
  const replica = await server.replica({ sleep });

  const body = { catalog: "default", database: table.path.database, table: table.path.table, acceptLoss };
  const { findings } = await table.via(replica).call("runDoctor", { body });
  expect(findings).toMatchObject([{ problem: "missingFiles", repaired: acceptLoss }]);
  if (acceptLoss) expect((await table.latest()).snapshot.id).toBe(1);
});
