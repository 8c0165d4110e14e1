import { resolve } from "node:path";
import { InvalidArgumentError } from "commander";
import { MAX_AGE_DAYS } from "../../client/iceberg-text.ts";
import { LAST_INSTANT } from "../../client/limits.ts";
import { unquoted } from "../../expression/quoting.ts";
import type { PermissionResource } from "../../generated/types.ts";
import { CommandError } from "./exit.ts";

const PART = "(`(?:[^`]|``)+`|[^.`]+)";

/** `database.name`, with backticks round a part that holds a dot. */
export function qualified(text: string): { database: string; table: string } {
  const [, database, table] = new RegExp(`^${PART}\\.${PART}$`).exec(text) ?? [];
  if (database && table) return { database: unquoted(database), table: unquoted(table) };
  throw new CommandError(`"${text}" is not of the form database.name. Put backticks round a part that holds a dot.`);
}

/** The whole catalog, a database, or a table in it. */
export interface Place {
  readonly database?: string;
  readonly table?: string;
}

/** Nothing, `database` or `database.name`. */
export function place(text: string | undefined): Place {
  if (text === undefined) return {};
  return new RegExp(`^${PART}$`).test(text) ? { database: unquoted(text) } : qualified(text);
}

/** A bare name is a user's. */
export function principal(text: string): string {
  return /^(user|role):/.test(text) ? text : `user:${text}`;
}

export const RESOURCE_FORMS = `A resource is one of:
  catalog           the catalog itself
  catalog:*         everything in the catalog
  database:DB       a database itself
  database:DB.*     everything in a database
  table:DB.NAME, view:DB.NAME, function:DB.NAME`;

export function resource(text: string): PermissionResource {
  if (text === "catalog" || text === "catalog:*") return { type: text === "catalog" ? "CATALOG" : "CATALOG_ALL" };
  const [, kind, rest = ""] = /^(database|table|view|function):(.+)$/s.exec(text) ?? [];
  if (!kind) throw new CommandError(`"${text}" is not a resource. Write it as table:DB.NAME, for example; see --help.`);
  if (kind === "database") {
    return { type: rest.endsWith(".*") ? "DATABASE_ALL" : "DATABASE", database: unquoted(rest.replace(/\.\*$/, "")) };
  }
  const { database, table: name } = qualified(rest);
  if (kind === "table") return { type: "TABLE", database, table: name };
  return kind === "view" ? { type: "VIEW", database, view: name } : { type: "FUNCTION", database, function: name };
}

const UNIT_MS = new Map([
  ["s", 1_000],
  ["m", 60_000],
  ["h", 3_600_000],
  ["d", 86_400_000],
]);

export function duration(text: string): number {
  const [, count, unit = ""] = /^(\d{1,6}) ?([smhd])$/.exec(text) ?? [];
  if (!count) throw new InvalidArgumentError("It must be a whole number and a unit (s, m, h or d), such as 30d.");
  return Number(count) * (UNIT_MS.get(unit) ?? 0);
}

/** How far readers may lag behind a table, in seconds. */
export function maxAge(text: string): number {
  const seconds = duration(text) / 1_000;
  if (seconds >= 1 && seconds <= MAX_AGE_DAYS * 86_400) return seconds;
  throw new InvalidArgumentError(`It must be from 1s to ${MAX_AGE_DAYS}d.`);
}

function parseInstant(text: string, direction: "ago" | "ahead"): number {
  if (/^\d+ ?[a-z]$/.test(text)) return Date.now() + (direction === "ago" ? -1 : 1) * duration(text);
  const parsed = /^\d{4}-\d\d-\d\d(T[\d:.]+(Z|[+-]\d\d:\d\d))?$/.test(text) ? Date.parse(text) : Number.NaN;
  // Date.parse takes 30 February for a day in March.
  const day = text.slice(0, 10);
  if (!Number.isNaN(parsed) && new Date(day).toISOString().startsWith(day)) return parsed;
  throw new InvalidArgumentError(
    "It must be a duration such as 30d, a date in UTC, or a time such as 2030-01-31T12:00:00Z.",
  );
}

/** An instant, or a duration counted from now in the given direction. A time without a zone would be ambiguous. */
export function instant(direction: "ago" | "ahead"): (text: string) => number {
  return (text) => {
    const time = parseInstant(text, direction);
    if (time >= 0 && time <= LAST_INSTANT) return time;
    throw new InvalidArgumentError("It must lie in the years 1970 to 9999.");
  };
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** For a repeatable flag whose values hold no commas. */
export function commaSeparated(text: string, earlier: string[] = []): string[] {
  const values = text.split(",").map((value) => value.trim());
  if (values.includes("")) throw new InvalidArgumentError("It must be one value, or several with commas between.");
  return [...earlier, ...values];
}

export function keyValue(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const at = text.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("It must have the form key=value.");
  return { ...earlier, [text.slice(0, at)]: text.slice(at + 1) };
}

/** A URI, or a path on this machine. */
export function location(text: string): string {
  return /^[a-z][a-z0-9+.-]+:/i.test(text) ? text : resolve(text);
}
