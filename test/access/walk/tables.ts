import { utf8 } from "../../../src/paimon/json.ts";
import { FIELDS, newTable, uniqueName } from "../../support/tables.ts";
import { ANYONE, all, anyAccessOn, READ_TABLE, toGetDatabase } from "./needs.ts";
import { onCatalog, onDatabase, onServer, onTable, TABLE_SCHEMA, withTarget } from "./stages.ts";

export const SET_COMMENT = { changes: [{ action: "updateComment", comment: "changed" }] };

/** The rules of a rename within a database, and into another. */
export function renaming(stage, kind, object) {
  const body = ({ database, places }) => ({
    source: { database, object },
    destination: { database: places.TARGET?.database ?? database, object: "renamed" },
  });
  return [
    { on: stage, needs: all(`${kind}:ALTER`, `DATABASE:CREATE${kind}`), body },
    {
      on: withTarget(stage),
      needs: all(`${kind}:ALTER`, `${kind}:DROP`, `${kind}:GRANT`, `TARGET:CREATE${kind}`),
      body,
    },
  ];
}

/** A database in a catalog that allows one location, where a table's files lie. */
async function onAllowedLocation(server) {
  const allowed = `file://${server.directory}/${uniqueName("allowed")}`;
  const { admin } = await onCatalog(server);
  await admin.call("alterCatalog", { body: { allowedLocations: [allowed] } });
  const schema = await (await newTable(server)).files.read("schema/schema-0");
  await server.storeOf(allowed).write(`${allowed}/t/schema/schema-0`, utf8.encode(schema));
  return { ...(await onDatabase({ ...server, admin })), location: `${allowed}/t` };
}

const identifier = ({ database }) => ({ database, object: "new" });

export const tableRules = {
  listTables: { on: onTable, needs: toGetDatabase("TABLE", "COLUMN") },
  listTableDetails: { on: onTable, needs: toGetDatabase("TABLE", "COLUMN") },
  listTablesGlobally: { on: onServer, needs: ANYONE },
  createTable: {
    on: onDatabase,
    needs: all("DATABASE:CREATETABLE"),
    body: (scene) => ({ identifier: identifier(scene), schema: { fields: FIELDS } }),
  },
  registerTable: {
    on: onAllowedLocation,
    needs: all("DATABASE:CREATETABLE"),
    body: (scene) => ({ identifier: identifier(scene), path: scene.location }),
  },
  getTable: { on: onTable, needs: READ_TABLE },
  getTableById: { on: onTable, needs: READ_TABLE, path: ({ admin }) => ({ tableId: admin.id }) },
  getRights: [
    { on: onTable, needs: [...READ_TABLE, ...all("CATALOG:GRANT")], query: ({ places }) => places.TABLE },
    {
      on: onTable,
      needs: [...toGetDatabase("TABLE", "COLUMN"), ...all("CATALOG:GRANT")],
      query: ({ places }) => places.DATABASE,
    },
    { on: onTable, needs: anyAccessOn("CATALOG"), query: ({ places }) => places.CATALOG },
  ],
  alterTable: { on: onTable, needs: all("TABLE:ALTER"), body: SET_COMMENT },
  replaceTable: { on: onTable, needs: all("TABLE:ALTER", "TABLE:UPDATE"), body: { schema: TABLE_SCHEMA } },
  renameTable: renaming(onTable, "TABLE", "t"),
  dropTable: { on: onTable, needs: all("TABLE:DROP") },
};
