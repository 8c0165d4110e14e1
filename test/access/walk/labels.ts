import { all, READ_TABLE, toGetDatabase } from "./needs.ts";
import { onDatabase, onFunction, onTable, onView } from "./stages.ts";

const entityOf =
  (entityType, ...names) =>
  ({ database }) => ({ entityType, entityName: [database, ...names].join(".") });
const table = entityOf("TABLE", "t");
const key = (scene) => ({ ...table(scene), key: "tier" });
const label = (entity) => (scene) => ({ ...entity(scene), key: "tier", value: "gold" });

async function onLabelled(server) {
  const scene = await onTable(server);
  await scene.admin.call("upsertLabel", { body: label(table)(scene) });
  return scene;
}

const ALTER = all("TABLE:ALTER");

export const labelRules = {
  listLabels: [
    { on: onLabelled, needs: READ_TABLE, query: table },
    { on: onTable, needs: toGetDatabase("TABLE", "COLUMN"), query: entityOf("DATABASE") },
  ],
  listLabelsByPath: { on: onLabelled, needs: READ_TABLE, path: table },
  getLabel: { on: onLabelled, needs: READ_TABLE, body: key, reads: true },
  getLabelByPath: { on: onLabelled, needs: READ_TABLE, path: key },
  upsertLabel: [
    { on: onTable, needs: ALTER, body: label(table) },
    { on: onTable, needs: ALTER, body: label(entityOf("COLUMN", "t", "id")) },
    { on: onDatabase, needs: all("DATABASE:ALTER"), body: label(entityOf("DATABASE")) },
    { on: onView, needs: all("VIEW:ALTER"), body: label(entityOf("VIEW", "v")) },
    { on: onFunction, needs: all("FUNCTION:ALTER"), body: label(entityOf("FUNCTION", "f")) },
  ],
  upsertLabelByPath: { on: onTable, needs: ALTER, path: key, body: { value: "gold" } },
  deleteLabel: { on: onLabelled, needs: ALTER, body: key },
  deleteLabelByPath: { on: onLabelled, needs: ALTER, path: key },
};
