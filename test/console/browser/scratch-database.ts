import { afterAll, beforeAll } from "vitest";
import { admin, purge } from "./browser.ts";

/** A database in the default catalog that leaves no trace for other files' tests. Call it at the top of a test file. */
export function useDatabase(database: string) {
  const path = { prefix: "default", database };
  beforeAll(async () => void (await admin.call("createDatabase", { path, body: { name: database } })));
  afterAll(async () => {
    const { id } = await admin.call("getDatabase", { path });
    await admin.call("dropDatabase", { path });
    await purge(id);
  });
  return {
    path,
    address: `/catalogs/default/databases/${database}`,
    tablePath: (table: string) => ({ ...path, table }),
  };
}
