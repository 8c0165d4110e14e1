import { ANYONE, READ_TABLE, toGetDatabase } from "./needs.ts";
import { onServer, onTable } from "./stages.ts";

export const healthRules = {
  listHealth: [
    { on: onTable, needs: toGetDatabase("TABLE", "COLUMN"), query: ({ database }) => ({ database }) },
    { on: onServer, needs: ANYONE },
  ],
  listTableSummaries: { on: onTable, needs: toGetDatabase("TABLE", "COLUMN") },
  findPartitions: { on: onTable, needs: READ_TABLE, query: () => ({ q: "dt=" }) },
  getTableHealth: { on: onTable, needs: READ_TABLE },
};
