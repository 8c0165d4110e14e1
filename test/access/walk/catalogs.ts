import { uniqueName } from "../../support/tables.ts";
import { ADMIN, ANYONE, all, anyAccessOn } from "./needs.ts";
import { onCatalog, onServer, onTable } from "./stages.ts";

/** Nothing can be granted on what is in the trash, so the table is dropped only once the grants are in place. */
const trashed = {
  on: onTable,
  prepare: ({ admin }) => admin.call("dropTable"),
  preparesRefusals: true,
  path: ({ admin }) => ({ id: admin.id }),
};

export const catalogRules = {
  listCatalogs: { on: onServer, needs: ANYONE },
  createCatalog: { on: onServer, needs: ADMIN, body: () => ({ name: uniqueName("c") }) },
  getCatalog: { on: onTable, needs: anyAccessOn("CATALOG") },
  alterCatalog: [
    {
      on: onCatalog,
      needs: all("CATALOG:ALTER"),
      body: { description: "Sales", defaultTableOptions: { bucket: "2" } },
    },
    { on: onCatalog, needs: ADMIN, body: { allowedLocations: [] } },
    { on: onCatalog, needs: ADMIN, body: { allowMetadataWrites: true } },
    { on: onCatalog, needs: ADMIN, body: { trashRetentionSeconds: 0 } },
  ],
  dropCatalog: { on: onCatalog, needs: all("CATALOG:DROP") },

  listTrash: { on: onServer, needs: ANYONE },
  restoreFromTrash: { ...trashed, needs: all("TABLE:DROP", "DATABASE:CREATETABLE"), body: {} },
  purgeFromTrash: { ...trashed, needs: ADMIN },
};
