// A link holds an instant, which is the same for everyone. A form shows it in the viewer's zone.

export const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Undefined for text that is no time. In a link that was written by hand, the `+` of an offset arrives as a space. */
export function parseInstant(text: string): number | undefined {
  const time = Date.parse(text.trim().replace(/(T[\d:.]+) (\d\d:\d\d)$/, "$1+$2"));
  return Number.isNaN(time) ? undefined : time;
}

/** As the value of a `datetime-local` field. */
export function toField(instant: string): string {
  const time = parseInstant(instant);
  return time === undefined ? "" : new Date(time).toLocaleString("sv-SE").replace(" ", "T").slice(0, -":00".length);
}

/** @param shown The instant that the field was filled from. It is kept unless the field has changed. */
export function fromField(value: string, shown: string): string {
  const time = parseInstant(value === toField(shown) ? shown : value);
  return time === undefined ? "" : new Date(time).toISOString().replace(".000Z", "Z");
}
