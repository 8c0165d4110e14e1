import { memoryEngine } from "../../support/engine.ts";
import { uniqueName } from "../../support/tables.ts";
import { all, READ_TABLE } from "./needs.ts";
import { onTable } from "./stages.ts";

async function onTableWithEngine(server) {
  const { name } = await memoryEngine().register(server, { name: uniqueName("engine") });
  return { ...(await onTable(server)), request: { task: "compact", engine: name } };
}

async function onJob(server) {
  const scene = await onTableWithEngine(server);
  const { id } = await scene.admin.call("startJob", { body: scene.request });
  return { ...scene, admin: scene.admin.at({ id }) };
}

export const jobRules = {
  startJob: { on: onTableWithEngine, needs: all("TABLE:UPDATE"), body: ({ request }) => request },
  listJobs: { on: onTable, needs: READ_TABLE, query: ({ database }) => ({ database, table: "t" }) },
  getJob: { on: onJob, needs: READ_TABLE },
  cancelJob: { on: onJob, needs: all("TABLE:UPDATE") },
};
