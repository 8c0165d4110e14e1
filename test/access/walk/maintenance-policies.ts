import { ANYONE, all, READ_TABLE } from "./needs.ts";
import { onTable } from "./stages.ts";

const query = ({ database }) => ({ database, table: "t" });
const body = { tasks: [] };
const changing = { on: onTable, needs: all("TABLE:UPDATE", "TABLE:ALTER"), query };

export const maintenancePolicyRules = {
  listMaintenancePolicies: { on: onTable, needs: ANYONE },
  getMaintenancePolicy: { on: onTable, needs: READ_TABLE, query },
  setMaintenancePolicy: { ...changing, body },
  deleteMaintenancePolicy: {
    ...changing,
    prepare: (scene) => scene.admin.call("setMaintenancePolicy", { query: query(scene), body }),
  },
  previewMaintenance: { on: onTable, needs: READ_TABLE, query, body, reads: true },
};
