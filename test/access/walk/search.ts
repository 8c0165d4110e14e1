import { ANYONE, toGetDatabase } from "./needs.ts";
import { onServer, onTable } from "./stages.ts";

export const searchRules = {
  search: [
    { on: onTable, needs: toGetDatabase("TABLE", "COLUMN"), query: ({ database }) => ({ database, q: "t" }) },
    { on: onServer, needs: ANYONE, query: { q: "default" } },
  ],
};
