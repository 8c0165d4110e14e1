import type { Call } from "./calls.ts";
import { COLUMNS, RETAINED, type Table } from "./model.ts";
import type { Stage } from "./stage.ts";

// The requests that create, drop, rescue and purge a table, each with what it does to the model.

const MAINTAINED = {
  "write-only": "true",
  "snapshot.num-retained.min": String(RETAINED),
  "snapshot.num-retained.max": String(RETAINED),
};

export function schemaOf({ partitioned, isMaintained }: Table): object {
  const fields = COLUMNS.map((name, id) => ({ id, name, type: "STRING" }));
  return { fields, partitionKeys: partitioned ? ["dt"] : [], options: isMaintained ? MAINTAINED : {} };
}

export function createTable({ inspector }: Stage, table: Table): Call {
  const applied = ({ id, location }: Record<string, unknown>): void => {
    table.id = String(id);
    table.root = String(location);
    table.state = "live";
    inspector.checkBranch(table.main);
  };
  const body = { identifier: { database: "default", object: table.name }, schema: schemaOf(table) };
  return { operation: "createTable", body, label: table.name, watch: () => ({ applied }) };
}

function tableCall(table: Table, operation: Call["operation"], apply: () => void): Call {
  // A restored database can still hold a table that has been purged. Nothing brings its files back.
  const applied = (): unknown => table.state !== "purged" && apply();
  return { operation, path: { table: table.name, id: table.id }, label: table.name, watch: () => ({ applied }) };
}

export function dropTable({ world, database }: Stage, table: Table): Call {
  return tableCall(table, "dropTable", () => {
    table.state = "dropped";
    table.droppedAt = world.now;
    const [drop] = database.rows<{ id: string }>("select id from drops where table_id = $1", table.id);
    table.dropMark = `${table.root}/.lakeward-dropped-${drop?.id}`;
  });
}

export function restoreTable(table: Table): Call {
  return tableCall(table, "restoreFromTrash", () => {
    table.state = "live";
  });
}

export function purgeTable({ inspector }: Stage, table: Table): Call {
  return tableCall(table, "purgeFromTrash", () => inspector.custody.beginPurge(table));
}
