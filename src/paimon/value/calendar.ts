export const NANOS_PER_MILLI = 1_000_000n;
export const NANOS_PER_SECOND = 1_000_000_000n;
export const NANOS_PER_DAY = 86_400n * NANOS_PER_SECOND;

const MILLIS_PER_DAY = 86_400_000;
/** The calendar repeats every 400 years, which carries `Date` to years outside its own range. */
const DAYS_PER_ERA = 146_097;

const DATE = /^([+-]\d{4,9}|\d{4})-(\d\d?)-(\d\d?)$/;
const TIME = /^(\d\d?):(\d\d?)(?::(\d\d?)(?:\.(\d{1,9}))?)?$/;
const TIMESTAMP = /^([+-]?[\d-]{8,16})(?:[T ]([\d:.]{3,18})(?:Z|([+-])(\d\d:\d\d))?)?$/;

export function floorDiv(value: bigint, divisor: bigint): bigint {
  return value / divisor - (value % divisor < 0n ? 1n : 0n);
}

function pad(value: number | bigint, width = 2): string {
  return String(value).padStart(width, "0");
}

/** Days since 1970 of `[year, month, day]`; undefined if there is no such day. */
export function dateOf([year = Number.NaN, month = 0, day = 0]: readonly number[]): bigint | undefined {
  const era = Math.floor(year / 400) - 5;
  const date = new Date(Date.UTC(year - era * 400, month - 1, day));
  if (date.getUTCFullYear() + era * 400 !== year || date.getUTCMonth() !== month - 1 || date.getUTCDate() !== day) {
    return undefined;
  }
  return BigInt(date.getTime() / MILLIS_PER_DAY) + BigInt(era) * BigInt(DAYS_PER_ERA);
}

/** Nanoseconds since midnight of `[hour, minute, second?, nano?]`. */
export function timeOf([hour = -1, minute = -1, second = 0, nano = 0]: readonly number[]): bigint | undefined {
  const below = (value: number, limit: number): boolean => Number.isInteger(value) && value >= 0 && value < limit;
  if (!(below(hour, 24) && below(minute, 60) && below(second, 60) && below(nano, 1e9))) return undefined;
  return BigInt(hour * 3600 + minute * 60 + second) * NANOS_PER_SECOND + BigInt(nano);
}

/** Nanoseconds since 1970 of a date's parts followed by a time's. */
export function timestampOf(parts: readonly number[]): bigint | undefined {
  const date = dateOf(parts);
  const time = timeOf(parts.slice(3));
  return date === undefined || time === undefined ? undefined : date * NANOS_PER_DAY + time;
}

/** Jackson writes dates and times as arrays of their parts. Anything else has no parts. */
export function partsOf(json: unknown): readonly number[] {
  return Array.isArray(json) && json.every((part) => Number.isSafeInteger(part)) ? json : [];
}

export function parseDate(text: string): bigint | undefined {
  return dateOf(DATE.exec(text)?.slice(1).map(Number) ?? []);
}

export function parseTime(text: string): bigint | undefined {
  const [, hour, minute, second = "0", fraction = ""] = TIME.exec(text) ?? [];
  return timeOf([hour, minute, second, fraction.padEnd(9, "0")].map(Number));
}

export function parseTimestamp(text: string): bigint | undefined {
  const [, dateText = "", timeText = "0:0", sign, offsetText = "0:0"] = TIMESTAMP.exec(text) ?? [];
  const [date, time, offset] = [parseDate(dateText), parseTime(timeText), parseTime(offsetText)];
  if (date === undefined || time === undefined || offset === undefined) return undefined;
  return date * NANOS_PER_DAY + time + (sign === "-" ? offset : -offset);
}

export function printDate(days: bigint): string {
  const era = floorDiv(days, BigInt(DAYS_PER_ERA));
  const date = new Date(Number(days - era * BigInt(DAYS_PER_ERA)) * MILLIS_PER_DAY);
  const year = date.getUTCFullYear() + Number(era) * 400;
  const sign = year < 0 ? "-" : year > 9999 ? "+" : "";
  return `${sign}${pad(Math.abs(year), 4)}-${pad(date.getUTCMonth() + 1)}-${pad(date.getUTCDate())}`;
}

/** `HH:mm:ss`, and a fraction of at least `digits` digits and as many more as it takes. */
export function printTime(nanos: bigint, digits: number): string {
  const seconds = nanos / NANOS_PER_SECOND;
  const fraction = pad(nanos % NANOS_PER_SECOND, 9)
    .replace(/0+$/, "")
    .padEnd(digits, "0");
  return `${pad(seconds / 3600n)}:${pad((seconds / 60n) % 60n)}:${pad(seconds % 60n)}${fraction && `.${fraction}`}`;
}

/** As Paimon casts a timestamp to text. */
export function printTimestamp(nanos: bigint, precision: number): string {
  const days = floorDiv(nanos, NANOS_PER_DAY);
  return `${printDate(days)} ${printTime(nanos - days * NANOS_PER_DAY, precision)}`;
}

/** As Java prints a `LocalDateTime`: the fraction in groups of three digits, and no seconds if they are zero. */
export function printIsoTimestamp(nanos: bigint): string {
  const digits = [0, 3, 6].find((count) => nanos % 10n ** BigInt(9 - count) === 0n) ?? 9;
  return printTimestamp(nanos, digits).replace(" ", "T").replace(/:00$/, "");
}
