import { sql } from "drizzle-orm";
import { maintainHealth } from "../../src/catalog/health/sweep.ts";
import { health } from "../../src/db/schema/health.ts";
import { added, newTable } from "../support/tables.ts";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** The fields of a snapshot that was made this long ago. */
export const ago = (milliseconds, more = {}) => ({ timeMillis: Date.now() - milliseconds, ...more });

export const kindsOf = (entry) => entry?.findings.map(({ kind }) => kind) ?? [];
export const oneLine = (statement) => statement.replaceAll(/\n */g, "");

export const findingsNow = async (table) => (await table.call("getTableHealth")).findings;
export const kindsNow = async (table) => kindsOf(await table.call("getTableHealth"));

/** The table's entry in its database's list. A healthy table has none. */
export async function listed(table, branch = "main") {
  const { tables } = await table.call("listHealth", { query: { database: table.path.database } });
  return tables.find((entry) => entry.table === table.path.table && entry.branch === branch);
}

/** Brings every check that is to come this much nearer. */
export async function pass({ services }, milliseconds) {
  const nearer = (time) => sql`${time} - ${milliseconds}::bigint`;
  await services.db.update(health).set({ dueAt: nearer(health.dueAt), thoroughAt: nearer(health.thoroughAt) });
}

/** Sweeps until every change has been checked, without waiting for the turn of a table that was checked just now. */
export async function settle({ services }) {
  const isWaiting = sql`changed or checked_at is null`;
  await maintainHealth(services);
  while ((await services.db.update(health).set({ dueAt: 0 }).where(isWaiting).returning()).length > 0)
    await maintainHealth(services);
}

/** An unpartitioned table with one commit of this many small files. */
export async function tableOf(server, files, api = server.admin, name = undefined) {
  const table = await newTable(server, {}, api, name);
  await table.commitReadable([added({}, files)], ago(0));
  return table;
}

export const consumerAt = (table, id, nextSnapshot) =>
  table.files.write(`consumer/consumer-${id}`, JSON.stringify({ nextSnapshot }));

/** A replica that tells `onCall` of each call to the disk, and waits for it. */
export function watching(server, onCall) {
  const watched = ([name, call]) => [
    name,
    async (...args) => {
      await onCall(name, args[0]);
      return call(...args);
    },
  ];
  return server.replica({ disk: Object.fromEntries(Object.entries(server.platform.disk).map(watched)) });
}
