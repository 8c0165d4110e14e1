export type Int64 = number | bigint;

export const UNKNOWN = "unknown";

const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
const SPANS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
  ["second", 1_000],
] as const;

/** The protocol gives a negative number for an amount that is not known. */
export function isKnown(amount: Int64 | null | undefined): amount is Int64 {
  return amount !== null && amount !== undefined && amount >= 0;
}

/** Every digit, however large. */
export function count(amount: Int64 | null | undefined): string {
  return isKnown(amount) ? amount.toLocaleString("en-US") : UNKNOWN;
}

export function counted(amount: Int64, noun: string): string {
  return `${count(amount)} ${noun}${Number(amount) === 1 ? "" : "s"}`;
}

export function bytes(amount: Int64 | null | undefined): string {
  if (!isKnown(amount)) return UNKNOWN;
  const power = amount < 1 ? 0 : Math.floor(Math.log2(Number(amount)) / 10);
  const scaled = Number(amount) / 1024 ** power;
  return `${scaled.toFixed(power > 0 && scaled < 100 ? 1 : 0)} ${BYTE_UNITS[power]}`;
}

/** In its largest whole unit. */
export function span(milliseconds: number): string {
  const [unit, length] = SPANS.find(([, length]) => milliseconds >= length) ?? ["second", 1_000];
  return counted(Math.max(0, Math.round(milliseconds / length)), unit);
}

/** An ISO 8601 duration, which Java writes without days: `PT48H`. */
export function isoSpan(duration: string): string {
  const hours = Number(/^PT(\d+)H$/.exec(duration)?.[1]);
  return hours % 24 === 0 ? counted(hours / 24, "day") : duration.replace(/^PT/, "").toLowerCase();
}

export function relative(time: number, now: number): string {
  if (Math.abs(now - time) < 60_000) return "just now";
  return time < now ? `${span(now - time)} ago` : `in ${span(time - now)}`;
}

const OFFSET = new Intl.DateTimeFormat("en-US", { timeZoneName: "longOffset" });

/** The viewer's offset at that time, as `UTC+01:00`. */
function zoneAt(date: Date): string {
  const offset = OFFSET.formatToParts(date).find(({ type }) => type === "timeZoneName")?.value ?? "";
  return offset.replace("GMT", "UTC").replace("+00:00", "");
}

/** In the viewer's time zone, as `2026-01-31 23:59:00 UTC+01:00`. */
export function timestamp(time: Int64): string {
  const date = new Date(Number(time));
  return Number.isNaN(date.getTime()) ? UNKNOWN : `${date.toLocaleString("sv-SE")} ${zoneAt(date)}`;
}
