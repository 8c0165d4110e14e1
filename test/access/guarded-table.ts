import { leaf } from "../paimon/predicate/nodes.ts";
import { FIELDS, newTable } from "../support/tables.ts";
import { newUser } from "../support/users.ts";
import { grant, listGrants, statusOf } from "./grants.ts";

export const QUERY_AUTH = { "query-auth.enabled": "true" };
export const COLUMNS = [...FIELDS, { id: 3, name: "ssn", type: "STRING" }];

export const rename = (name, newName) => ({ action: "renameColumn", fieldNames: [name], newName });
export const drop = (name) => ({ action: "dropColumn", fieldNames: [name] });
export const add = (name) => ({ action: "addColumn", fieldNames: [name], dataType: "STRING" });
export const swap = (a, b) => [rename(a, "swapping"), rename(b, a), rename("swapping", b)];

/** A table that engines ask about, with the columns id, name, dt and ssn, and a user who has no access to it yet. */
export async function guardedTable(server, schema = {}) {
  const table = await newTable(server, { fields: COLUMNS, options: QUERY_AUTH, ...schema });
  const reader = await newUser(server);
  const auth = (select = undefined, branch = "main") =>
    table
      .as(reader.token)
      .at({ table: `${table.path.table}$branch_${branch}` })
      .call("authTableQuery", { body: { select } });
  const createPolicy = (body) => table.call("createPolicy", { body });
  return {
    table,
    reader,
    auth,
    /** Those of the columns that the reader may select. */
    async readable(columns, branch = "main") {
      const statuses = await Promise.all(columns.map((column) => statusOf(auth([column], branch))));
      return columns.filter((_, at) => statuses[at] === 200);
    },
    limit: (columns, to = reader, terms = {}) => grant(table, "COLUMN", "SELECT", to, { columns, ...terms }),
    listed: async () => (await listGrants(table, "COLUMN")).permissions[0]?.columns,
    filter: (predicate = leaf("dt", "EQUAL", "2030"), { principal } = reader) =>
      createPolicy({ principal, rowFilter: { predicate: JSON.stringify(predicate) } }),
    mask: (onColumn, transform = { name: "NULL" }, { principal } = reader) =>
      createPolicy({ principal, columnMask: { onColumn, transform: JSON.stringify(transform) } }),
  };
}
