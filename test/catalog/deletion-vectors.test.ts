import { expect, it } from "vitest";
import { useServer } from "../support/server.ts";
import { newTable } from "../support/tables.ts";

const server = useServer();

const OLD_WRITER = { uuid: undefined };
const INDEXED = { ...OLD_WRITER, indexManifest: "index-manifest-1" };

it("refuses an old writer's append that would discard deletion vectors, and no other", async () => {
  const table = await newTable(server, { primaryKeys: ["id"], options: { "deletion-vectors.enabled": "true" } });
  for (const more of [OLD_WRITER, OLD_WRITER, { ...INDEXED, commitKind: "COMPACT" }]) await table.commit([], more);
  await expect(table.commit([], OLD_WRITER)).rejects.toThrow("would discard the table's deletion vectors");
  await table.commit([], INDEXED);
  await table.commit([], { uuid: crypto.randomUUID() });
  expect((await table.latest()).snapshot.id).toBe(5);

  const plain = await newTable(server);
  for (const more of [INDEXED, OLD_WRITER]) await plain.commit([], more);
  expect((await plain.latest()).snapshot.id).toBe(2);
});
