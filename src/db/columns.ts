import { type SQL, sql } from "drizzle-orm";
import { bigint, customType, numeric } from "drizzle-orm/pg-core";

/** Text ordered by code point, which is how Paimon's clients expect lists to be sorted. */
export const sortableText = customType<{ data: string }>({ dataType: () => 'text COLLATE "C"' });

/** Epoch milliseconds, ids and versions: 64 bits in the database, and always exact as a double. */
export const int53 = (name: string) => bigint(name, { mode: "number" });

/** A sum of numbers that clients report. Unbounded, so that no report can make a statement fail by overflow. */
export const statistic = (name: string) => numeric(name, { mode: "bigint" });

/** The database's clock in epoch milliseconds. Leases use it, so that replicas need not agree on the time. */
export const databaseNow: SQL<number> = sql`(extract(epoch from clock_timestamp()) * 1000)::bigint`.mapWith(Number);
