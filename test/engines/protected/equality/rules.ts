import { backticked } from "../../../../src/expression/quoting.ts";
import { parseFilter, parseMask } from "../../../../src/expression/sql.ts";
import type { Api } from "../../../support/api.ts";

/** Text that begins so is planted wherever no reader may see. */
export const PLANTED = "PLANTED";

/** Each rule is its text, and what that means. The meaning is worked out here, with no help from Paimon. */
export const filter = (sql: string, passes) => ({ sql, passes });

export const NOT_RESTRICTED = filter(
  "region <> 'restricted'",
  ({ region }) => region !== null && region !== "restricted",
);

export const MASKS = {
  null: (column) => ({ column, sql: "NULL", of: () => null }),
  constant: (column) => ({ column, sql: "'***'", of: () => "***" }),
  substring: (column) => ({
    column,
    sql: `substring(${backticked(column)}, 1, 2)`,
    of: (row) => (row[column] === null ? null : [...row[column]].slice(0, 2).join("")),
  }),
};

/** What one principal holds. */
export const rules = (given = {}) => ({ filter: undefined, masks: [], hidden: [], ...given });

export function describeRules({ filter, masks, hidden }) {
  return JSON.stringify({ filter: filter?.sql, masks: masks.map(({ column, sql }) => `${column}: ${sql}`), hidden });
}

/** A row, or a partition's values, as the holder of these sets of rules is shown it. */
export function shown(row, held) {
  const masks = held.flatMap(({ masks }) => masks);
  const visible = Object.keys(row).filter((name) => !held.some(({ hidden }) => hidden.includes(name)));
  const valueFor = (name) => {
    const mask = masks.find(({ column }) => column === name);
    return mask ? mask.of(row) : row[name];
  };
  return Object.fromEntries(visible.map((name) => [name, valueFor(name)]));
}

export const passes = (row, held) => held.every(({ filter }) => !filter || filter.passes(row));

/** Replaces one principal's rules, one request at a time, as an administrator would. */
export async function replaceRules(table: Api, principal: string, before, after) {
  const resource = { type: "COLUMN", database: table.path.database, table: table.path.table };
  const grant = { resource, access: "SELECT", principal };
  if (before.filter) await table.call("dropPolicy", { body: { principal, type: "ROW_FILTER" } });
  for (const { column } of before.masks) {
    await table.call("dropPolicy", { body: { principal, type: "COLUMN_MASKING", column } });
  }
  if (before.hidden.length > 0) await table.call("revokePermission", { body: grant });

  if (after.filter) {
    await table.call("createPolicy", { body: { principal, rowFilter: { predicate: parseFilter(after.filter.sql) } } });
  }
  for (const { column, sql } of after.masks) {
    await table.call("createPolicy", {
      body: { principal, columnMask: { onColumn: column, transform: parseMask(sql) } },
    });
  }
  if (after.hidden.length > 0) {
    await table.call("grantPermission", { body: { ...grant, columns: { excludedColumnNames: after.hidden } } });
  }
}
