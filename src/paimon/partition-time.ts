import type { StoredSchema } from "./schema/table-schema.ts";
import { describeType, type TypeRoot } from "./types/data-type.ts";
import { NANOS_PER_MILLI, timestampOf } from "./value/calendar.ts";

const DEFAULT_FORMAT = /^(?<y>\d{4})-(?<M>\d\d?)-(?<d>\d\d?)(?: (?<H>\d\d?):(?<m>\d\d?):(?<s>\d\d?)(?:\.\d{1,9})?)?$/;

/** Java reads a value of any other type in its internal form, such as a count of days, which is no time to it. */
const READ_AS_WRITTEN: readonly TypeRoot[] = ["CHAR", "VARCHAR", "TINYINT", "SMALLINT", "INT", "BIGINT"];

const escaped = (text: string): string => text.replaceAll(/[^\w\s]/g, "\\$&");

/** Of a pattern of Java's `DateTimeFormatter`. Undefined if it has more than numbers from year to second, each once. */
function formatOf(pattern: string): RegExp | undefined {
  const seen = new Set<string>();
  let source = "";
  for (const [token, quoted, letter] of pattern.matchAll(/'([^']+)'|([A-Za-z'[\]{}#])\2*|./gs)) {
    if (letter === undefined) {
      source += escaped(quoted ?? token);
      continue;
    }
    const part = letter === "u" ? "y" : letter;
    if (!/^(?:yyyy|uuuu|[MdHms]{1,2})$/.test(token) || seen.has(part)) return undefined;
    seen.add(part);
    source += `(?<${part}>\\d{${token.length === 1 ? "1,2" : token.length}})`;
  }
  return new RegExp(`^${source}$`);
}

/**
 * Reads the time in a partition's values, by `partition.timestamp-pattern` and `partition.timestamp-formatter`, as epoch
 * milliseconds in UTC. It gives undefined wherever Java might not find that time.
 */
export function partitionTimeReader({
  fields,
  partitionKeys,
  options,
}: StoredSchema): (spec: Readonly<Record<string, string | null>>) => number | undefined {
  const formatter = options["partition.timestamp-formatter"];
  const format = formatter === undefined ? DEFAULT_FORMAT : formatOf(formatter);
  const pattern = options["partition.timestamp-pattern"] ?? `$${partitionKeys[0]}`;
  const longestFirst = partitionKeys.toSorted((a, b) => b.length - a.length);
  const reference = new RegExp(`\\$(${longestFirst.map(escaped).join("|")})`, "g");
  const readable = fields
    .filter(({ type }) => READ_AS_WRITTEN.includes(describeType(type).root))
    .map(({ name }) => name);
  return (spec) => {
    const text = pattern.replaceAll(reference, (whole, key: string) => (readable.includes(key) && spec[key]) || whole);
    const { y, M, d, H = "0", m = "0", s = "0" } = format?.exec(text)?.groups ?? {};
    const nanos = y && M && d ? timestampOf([y, M, d, H, m, s].map(Number)) : undefined;
    return nanos === undefined ? undefined : Number(nanos / NANOS_PER_MILLI);
  };
}
