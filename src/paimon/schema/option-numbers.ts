import { parseDuration } from "../duration.ts";
import { NANOS_PER_MILLI } from "../value/calendar.ts";
import { isDuration, parseSize } from "./option-values.ts";
import { type Options, optionValue } from "./options.ts";

// Each gives undefined for an option that is not set, or that is malformed, as one of an imported table can be.

export function numberOption(options: Options, key: string): number | undefined {
  const value = Number.parseFloat(optionValue(options, key) ?? "");
  return Number.isFinite(value) ? value : undefined;
}

/** In bytes. */
export function sizeOption(options: Options, key: string): number | undefined {
  return parseSize(optionValue(options, key) ?? "");
}

/** In milliseconds. */
export function durationOption(options: Options, key: string): number | undefined {
  const text = optionValue(options, key);
  return text !== undefined && isDuration(text) ? Number(parseDuration(text) / NANOS_PER_MILLI) : undefined;
}
