import type { PermissionAssignment, PermissionColumns } from "../generated/types.ts";

// Granting again replaces a grant's columns and expiry. These say what that gives away, for a person to confirm.

type Terms = Pick<PermissionAssignment, "columns" | "expireTime">;

export function hasExpired({ expireTime }: Terms): boolean {
  return expireTime !== undefined && Date.parse(expireTime) <= Date.now();
}

function shows({ columnNames, excludedColumnNames = [] }: PermissionColumns): (column: string) => boolean {
  const listed = new Set(columnNames ?? excludedColumnNames);
  return (column) => listed.has(column) === (columnNames !== undefined);
}

/**
 * The columns that one list hides and the next does not, in words. Empty if there are none.
 * @param after Undefined for no limit at all.
 * @param known The table's columns, if they are at hand.
 */
export function revealed(before: PermissionColumns, after: PermissionColumns = {}, known?: readonly string[]): string {
  const [shown, showing] = [shows(before), shows(after)];
  const among = (names: readonly string[]): string[] => names.filter((name) => !shown(name) && showing(name));
  const bounded = before.excludedColumnNames ?? after.columnNames;
  if (bounded) return among(bounded).join(", ");
  if (known) return [...among(known), "any column added later"].join(", ");
  const rest = new Set([...(before.columnNames ?? []), ...(after.excludedColumnNames ?? [])]);
  return `every column but ${[...rest].join(", ")}`;
}

/** A sentence for each way in which the new terms give more than the present grant. */
export function widenings(present: PermissionAssignment | undefined, next: Terms, known?: readonly string[]): string[] {
  if (!present) return [];
  const { principal, access, columns, expireTime } = present;
  const names = columns && revealed(columns, next.columns, known);
  const endless = expireTime !== undefined && !hasExpired(present) && next.expireTime === undefined;
  return [
    ...(names ? [`This replaces the column grant to ${principal}, and reveals ${names}.`] : []),
    ...(endless ? [`The grant of ${access} to ${principal} ends at ${expireTime}. This makes it permanent.`] : []),
  ];
}

export function revokingReveals({ principal, columns = {} }: PermissionAssignment, known?: readonly string[]): string {
  return `This reveals ${revealed(columns, undefined, known)} to anyone who reads as ${principal} and has other access to the table.`;
}
