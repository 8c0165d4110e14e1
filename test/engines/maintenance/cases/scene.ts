import { beforeAll } from "vitest";
import { apiOf } from "../../../support/api.ts";
import { uniqueName } from "../../../support/tables.ts";
import { MINIO } from "../ageing.ts";
import { usePypaimon } from "../pypaimon.ts";
import { ENGINE_URLS, writtenTable } from "../tables.ts";

export const admin = apiOf(process.env.LAKEWARD_URI, process.env.LAKEWARD_ADMIN_TOKEN);
export const pypaimon = usePypaimon();
const catalogs = {};

beforeAll(async () => {
  const bucket = `s3://${process.env.LAKEWARD_TEST_S3_BUCKET}`;
  for (const store of ["disk", "MinIO"]) {
    const name = uniqueName(store);
    const where = store === "MinIO" && { warehouse: `${bucket}/${name}`, storage: MINIO };
    await admin.call("createCatalog", { body: { name, ...where } });
    catalogs[store] = admin.at({ prefix: name, catalog: name });
  }
  const spark = { kind: "spark", url: ENGINE_URLS.spark, catalogUri: admin.url, maxJobs: 12 };
  await admin.call("saveEngine", { path: { name: "spark" }, body: spark });
});

export const SHORT_HISTORY = { "snapshot.time-retained": "1 s", "snapshot.num-retained.min": "2" };
export const DONE = { state: "succeeded", attempts: 1 };

export const newTable = (store, layout, commits) => writtenTable(pypaimon, catalogs[store], layout, commits);
export const withOptions = (layout, options) => ({ ...layout, options: { ...layout.options, ...options } });
export const rowsOf = (table, options = {}) => pypaimon("read", table, options);
export const turnOn = (table, engine, ...tasks) =>
  table.call("setMaintenancePolicy", { query: { database: table.path.database }, body: { engine, tasks } });
