import { all, MANAGE_TABLE, READ_TABLE } from "./needs.ts";
import { onKeyTable, onTable } from "./stages.ts";

const MAY_LIFT_COLUMN_GRANT = [...all("COLUMN:SELECT", "TABLE:GRANT"), ...all("COLUMN:SELECT", "CATALOG:GRANT")];
const AN_HOUR = { seconds: 3600 };

export const exactReadRules = {
  previewTable: { on: onTable, needs: [...all("TABLE:SELECT"), ...MAY_LIFT_COLUMN_GRANT] },
  countRows: { on: onTable, needs: READ_TABLE },
  getIcebergStatus: { on: onTable, needs: READ_TABLE },
  setIcebergMaxAge: { on: onKeyTable, needs: MANAGE_TABLE, body: AN_HOUR },
  deleteIcebergMaxAge: {
    on: onKeyTable,
    needs: MANAGE_TABLE,
    prepare: ({ admin }) => admin.call("setIcebergMaxAge", { body: AN_HOUR }),
  },
};
