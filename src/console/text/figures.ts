export type Int64 = number | bigint;

export const UNKNOWN = "unknown";

const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
const SPANS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
  ["second", 1_000],
] as const;

/** The protocol gives a negative number for a figure that is not known. */
export function isKnown(figure: Int64 | null | undefined): figure is Int64 {
  return figure !== null && figure !== undefined && figure >= 0;
}

/** Every digit, however large. */
export function count(figure: Int64 | null | undefined): string {
  return isKnown(figure) ? figure.toLocaleString("en-US") : UNKNOWN;
}

export function counted(figure: Int64, noun: string): string {
  return `${count(figure)} ${noun}${Number(figure) === 1 ? "" : "s"}`;
}

export function bytes(figure: Int64 | null | undefined): string {
  if (!isKnown(figure)) return UNKNOWN;
  const power = figure < 1 ? 0 : Math.floor(Math.log2(Number(figure)) / 10);
  const scaled = Number(figure) / 1024 ** power;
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

/** In the viewer's time zone, as `2026-01-31 23:59:00`. */
export function timestamp(time: Int64): string {
  const date = new Date(Number(time));
  return Number.isNaN(date.getTime()) ? UNKNOWN : date.toLocaleString("sv-SE");
}
