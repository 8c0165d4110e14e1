import type { StoredSchema } from "../generated/types.ts";
import { fieldsNamed } from "./columns.ts";

// Unless `partition.legacy-name` is false, Paimon spells a DATE as days since 1970 and a TIME as milliseconds.

const MILLIS_PER_DAY = 86_400_000;

function readable(type: unknown, stored: string): string {
  // Seven digits of days are within the range of a `Date`.
  if (/^DATE\b/.test(String(type)) && /^-?\d{1,7}$/.test(stored))
    return new Date(Number(stored) * MILLIS_PER_DAY).toISOString().replace(/T.*/, "");
  if (/^TIME\b/.test(String(type)) && /^\d+$/.test(stored) && Number(stored) < MILLIS_PER_DAY)
    return new Date(Number(stored))
      .toISOString()
      .slice(11, -1)
      .replace(/\.000$/, "");
  return stored;
}

/** Gives a partition's values as people write them: `2026-03-02` for the DATE `20514`, and null for NULL. */
export function partitionValues(
  schema: StoredSchema,
): (spec: Readonly<Record<string, string>>) => Record<string, string | null> {
  const { fields, partitionKeys, options } = schema;
  const nullName = options["partition.default-name"] ?? "__DEFAULT_PARTITION__";
  // A format table's values are its directories' names, whatever their columns' types.
  const typed = options.type?.toLowerCase() === "format-table" ? [] : fields;
  const keyFields = fieldsNamed(typed, partitionKeys);
  return (spec) =>
    Object.fromEntries(
      Object.entries(spec).map(([key, stored]) => [
        key,
        stored === nullName ? null : readable(keyFields.get(key)?.type, stored),
      ]),
    );
}
