import { invalid } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";
import { NANOS_PER_MILLI, parseTimestamp } from "../../paimon/value/calendar.ts";

/** Python lets through what Java's `Instant.parse` does: lower case, and zeros after the milliseconds. */
const INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,3}0{0,6})?Z$/i;

/** An expiry that has passed is refused: it would end the grant that it replaces. */
export function parseExpiry(text: string | undefined, now: number): number | null {
  if (text === undefined) return null;
  const nanos = INSTANT.test(text) ? parseTimestamp(text.toUpperCase()) : undefined;
  if (nanos === undefined)
    throw invalid(`The expireTime ${quote(text)} must be a UTC time to the millisecond, such as 2030-01-01T00:00:00Z.`);
  const expiresAt = Number(nanos / NANOS_PER_MILLI);
  if (expiresAt > now) return expiresAt;
  throw invalid(
    `The expiry ${printExpiry(expiresAt)} is in the past: it is now ${printExpiry(now)}. Give a later one, or revoke the grant to end it.`,
  );
}

/** As Java prints an instant. */
export function printExpiry(expiresAt: number): string {
  return new Date(expiresAt).toISOString().replace(".000Z", "Z");
}
