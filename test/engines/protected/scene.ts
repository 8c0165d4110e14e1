import { setTimeout as sleep } from "node:timers/promises";
import { type Api, apiOf } from "../../support/api.ts";
import { uniqueName } from "../../support/tables.ts";
import { MINIO } from "../maintenance/ageing.ts";

export { usePypaimon } from "../maintenance/pypaimon.ts";
/** The names under which the server knows the two engines, which are also their kinds. */
export { ENGINES } from "../maintenance/tables.ts";

export const admin = apiOf(process.env.LAKEWARD_URI, process.env.LAKEWARD_ADMIN_TOKEN);

/** The API, with a new catalog on MinIO in its path. By default its keys come from STS, and let pypaimon write. */
export async function newMinioCatalog(vending: object = MINIO.vending, storage = {}) {
  const name = uniqueName("protected");
  const warehouse = `s3://${process.env.LAKEWARD_TEST_S3_BUCKET}/${name}`;
  await admin.call("createCatalog", { body: { name, warehouse, storage: { ...MINIO, vending, ...storage } } });
  return admin.at({ prefix: name, catalog: name });
}

export const turnCopiesOn = (table: Api, engine: string, maxAgeSeconds = 3_600) =>
  table.call("setProtectedCopies", { body: { engine, maxAgeSeconds } });

/** The server stops a refresh that such a change has overtaken, and starts it again. */
const OVERTAKEN = /^The table was rolled back/;

/** The table's copies, once none lacks a change. A refresh that fails ends the wait, though the server would retry. */
export async function currentCopies(table: Api, pollMs = 1_500) {
  const deadline = Date.now() + 480_000;
  while (true) {
    const { copies } = await table.call("getProtectedCopies");
    if (copies.length > 0 && copies.every(({ state }) => state === "current")) return copies;
    if (copies.some(({ cause }) => cause && !OVERTAKEN.test(cause)) || Date.now() > deadline) {
      const states = copies.map(({ state, cause }) => `${state}, ${cause}`);
      throw new Error(`The copies of ${table.path.table} are not current: ${states.join("; ")}`);
    }
    await sleep(pollMs);
  }
}
