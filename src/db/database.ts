import type { PgDatabase, PgQueryResultHKT } from "drizzle-orm/pg-core";

/** PGlite, postgres.js, or a transaction on either. Read rows with `select`: the drivers' `execute` results differ. */
export type Database = PgDatabase<PgQueryResultHKT>;

/** The SQLSTATE of a failed query, or the driver's own code for a connection failure. */
export function sqlState(error: unknown): string | undefined {
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if ("code" in cause && typeof cause.code === "string") return cause.code;
  }
  return undefined;
}

export function isUniqueViolation(error: unknown): boolean {
  return sqlState(error) === "23505";
}

/** The statement was rolled back over a value, a constraint, a deadlock or a limit, and not for the database's state. */
export function isCausedByValues(error: unknown): boolean {
  return /^(22|23|40P01|54)/.test(sqlState(error) ?? "");
}

/** Postgres stores neither U+0000 nor a lone surrogate, as text or through JSON. */
export function isUnstorableText(error: unknown): boolean {
  return sqlState(error) === "22021" || sqlState(error) === "22P05";
}

/** The transaction was rolled back because a row that it referred to had just been deleted. */
export function lostRace(error: unknown): boolean {
  return sqlState(error) === "23503";
}
