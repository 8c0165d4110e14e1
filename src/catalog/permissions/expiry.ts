import { invalid } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";
import { NANOS_PER_MILLI, parseTimestamp } from "../../paimon/value/calendar.ts";

/** Python lets through what Java's `Instant.parse` does: lower case, and zeros after the milliseconds. */
const INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,3}0{0,6})?Z$/i;

export function parseExpiry(text: string | undefined): number | null {
  if (text === undefined) return null;
  const nanos = INSTANT.test(text) ? parseTimestamp(text.toUpperCase()) : undefined;
  if (nanos !== undefined) return Number(nanos / NANOS_PER_MILLI);
  throw invalid(`The expireTime ${quote(text)} must be a UTC time to the millisecond, such as 2030-01-01T00:00:00Z.`);
}

/** As Java prints an instant. */
export function printExpiry(expiresAt: number): string {
  return new Date(expiresAt).toISOString().replace(".000Z", "Z");
}
