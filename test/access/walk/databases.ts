import { uniqueName } from "../../support/tables.ts";
import { ANYONE, all, toGetDatabase } from "./needs.ts";
import { onDatabase, onFunction, onServer, onTable, onView } from "./stages.ts";

export const databaseRules = {
  getConfig: { on: onServer, needs: ANYONE },
  listDatabases: { on: onServer, needs: ANYONE },
  createDatabase: { on: onServer, needs: all("CATALOG:CREATEDATABASE"), body: () => ({ name: uniqueName("db") }) },
  getDatabase: { on: onTable, needs: toGetDatabase("TABLE", "COLUMN") },
  alterDatabase: { on: onDatabase, needs: all("DATABASE:ALTER"), body: { updates: { team: "sales" } } },
  dropDatabase: [
    { on: onDatabase, needs: all("DATABASE:DROP") },
    { on: onTable, needs: all("DATABASE:DROP", "TABLE:DROP") },
    { on: onView, needs: all("DATABASE:DROP", "VIEW:DROP") },
    { on: onFunction, needs: all("DATABASE:DROP", "FUNCTION:DROP") },
  ],
};
