import type { OptionsInput } from "../../generated/types.ts";
import { trim } from "../types/java-text.ts";
import { FORMER_KEYS } from "./known-options.ts";

export type Options = Readonly<Record<string, string>>;

/** pypaimon sends numbers, booleans and nulls where Java expects text. */
export function normalizeOptions(input: OptionsInput | null | undefined): Record<string, string> {
  const given = input ?? {};
  // `Object.entries` takes twice as long on a large object.
  const keys = Object.keys(given).filter((key) => given[key] != null);
  return Object.fromEntries(keys.map((key) => [key, String(given[key])]));
}

export function isTrue(options: Options, key: string): boolean {
  return Object.hasOwn(options, key) && options[key]?.toLowerCase() === "true";
}

/** The value of one of Paimon's options, under its current name or a former one. */
export function optionValue(options: Options, key: string): string | undefined {
  return (
    options[key] ??
    FORMER_KEYS.get(key)
      ?.map((former) => options[former])
      .find((value) => value !== undefined)
  );
}

/** The names in a comma-separated list, trimmed, without empty ones. */
export function nameList(text: string | undefined): string[] {
  return (text ?? "")
    .split(",")
    .map(trim)
    .filter((name) => name !== "");
}

export function omit(options: Readonly<Record<string, string>>, keys: readonly string[]): Record<string, string> {
  const unwanted = new Set(keys);
  return Object.fromEntries(Object.entries(options).filter(([key]) => !unwanted.has(key)));
}

export function pick(options: Readonly<Record<string, string>>, keys: readonly string[]): Record<string, string> {
  return Object.fromEntries(Object.entries(options).filter(([key]) => keys.includes(key)));
}
