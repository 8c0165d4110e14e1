import { InvalidArgumentError } from "commander";
import type { MaintenanceWindow } from "../../generated/types.ts";

const TIME = String.raw`\d{1,2}(?::\d\d)?(?: ?[ap]m)?`;
const WINDOW = new RegExp(String.raw`^(${TIME}) ?(?:-|–|to) ?(${TIME})(?: (\S+))?$`, "i");

const FORMS = 'It must be two times of day, with a time zone unless UTC: "22:00-06:00 Europe/Berlin", 1am-5am, or any.';

function timeOfDay(text: string): string {
  const [, digits, minutes = "00", half] = /^(\d+)(?::(\d+))? ?([ap])?/.exec(text.toLowerCase()) ?? [];
  const hour = Number(digits);
  const isHour = half ? hour >= 1 && hour <= 12 : hour < 24 || (hour === 24 && minutes === "00");
  if (!isHour || Number(minutes) > 59) throw new InvalidArgumentError(`${text} is not a time of day.`);
  const ofDay = half ? (hour % 12) + (half === "p" ? 12 : 0) : hour % 24;
  return `${String(ofDay).padStart(2, "0")}:${minutes}`;
}

/** `any` stands for no window. The server checks the zone. */
export function timeWindow(text: string): MaintenanceWindow | "any" {
  const words = text.trim().replaceAll(/\s+/g, " ");
  if (/^any( time)?$/i.test(words)) return "any";
  const [, start, end, timeZone] = WINDOW.exec(words) ?? [];
  if (!start || !end) throw new InvalidArgumentError(FORMS);
  // 1-5pm could begin at night or after noon.
  if (/m$/i.test(start) !== /m$/i.test(end))
    throw new InvalidArgumentError("Give am or pm with both times, or neither.");
  return { start: timeOfDay(start), end: timeOfDay(end), timeZone };
}
