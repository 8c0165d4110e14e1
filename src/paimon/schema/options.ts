import type { OptionsInput } from "../../generated/types.ts";
import { setMember } from "../json-object.ts";
import { mapping, type Work } from "../slices.ts";
import { trim } from "../types/java-text.ts";
import { FORMER_KEYS } from "./known-options.ts";

export type Options = Readonly<Record<string, string>>;

// One request can hold 70,000 options, and a copy of so many in one step would hold up other requests. So an object that
// needs no change is given back as it is. On a large object `Object.entries` takes twice as long as `Object.keys`.

function isAllText(options: NonNullable<OptionsInput>): options is Options {
  return Object.keys(options).every((key) => typeof options[key] === "string");
}

/** pypaimon sends numbers, booleans and nulls where Java expects text. */
export function normalizeOptions(input: OptionsInput | null | undefined): Options {
  const given: NonNullable<OptionsInput> = input ?? {};
  if (isAllText(given)) return given;
  const keys = Object.keys(given).filter((key) => given[key] != null);
  return Object.fromEntries(keys.map((key) => [key, String(given[key])]));
}

/** `Object.assign`, in slices. */
export function* assigning(target: Record<string, string>, source: Options): Work<Record<string, string>> {
  const keys = Object.keys(source);
  yield keys.length;
  yield* mapping(keys, 1, (key) => setMember(target, key, source[key]));
  return target;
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

export function omit(options: Options, keys: readonly string[]): Options {
  if (!keys.some((key) => Object.hasOwn(options, key))) return options;
  const unwanted = new Set(keys);
  return Object.fromEntries(Object.entries(options).filter(([key]) => !unwanted.has(key)));
}

export function pick(options: Readonly<Record<string, string>>, keys: readonly string[]): Record<string, string> {
  return Object.fromEntries(Object.entries(options).filter(([key]) => keys.includes(key)));
}
