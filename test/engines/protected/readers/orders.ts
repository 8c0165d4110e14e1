import { parseFilter, parseMask } from "../../../../src/expression/sql.ts";
import { grant } from "../../../access/grants.ts";
import type { Api } from "../../../support/api.ts";
import { newDatabase } from "../../../support/tables.ts";
import { newUser } from "../../../support/users.ts";
import { admin } from "../scene.ts";

const TYPES = { id: "BIGINT", ssn: "STRING", card: "STRING", team: "STRING", city: "STRING", week: "INT" };

/** A table whose `city` and `week` are its partition keys, in a database of its own. */
export async function newOrders(catalog: Api, more = {}) {
  const table = (await newDatabase(catalog)).at({ table: "orders" });
  const fields = Object.entries(TYPES).map(([name, type], id) => ({ id, name, type }));
  const schema = { fields, partitionKeys: ["city", "week"], options: { "query-auth.enabled": "true" }, ...more };
  await table.call("createTable", {
    body: { identifier: { database: table.path.database, object: "orders" }, schema },
  });
  return table;
}

export const filter = (table: Api, { principal }, text: string) =>
  table.call("createPolicy", { body: { principal, rowFilter: { predicate: parseFilter(text) } } });

export const mask = (table: Api, { principal }, onColumn: string, text: string) =>
  table.call("createPolicy", { body: { principal, columnMask: { onColumn, transform: parseMask(text) } } });

export const hide = (table: Api, holder, ...excludedColumnNames: string[]) =>
  grant(table, "COLUMN", "SELECT", holder, { columns: { excludedColumnNames } });

/** The holder sees the rows of one team, without `ssn`, and with the start of `card`. */
export async function narrow(table: Api, holder, team: string) {
  await filter(table, holder, `team = '${team}'`);
  await mask(table, holder, "card", "substring(card, 1, 2)");
  await hide(table, holder, "ssn");
}

/** The table as a new user calls it, who is narrowed to that team. */
export async function readerOf(table: Api, team: string) {
  const user = await newUser({ admin });
  await narrow(table, user, team);
  return { ...table.as(user.token), user };
}
