import type { OptionsInput } from "../../generated/types.ts";

export type Options = Readonly<Record<string, string>>;

/** pypaimon sends numbers, booleans and nulls where Java expects text. */
export function normalizeOptions(input: OptionsInput | null | undefined): Record<string, string> {
  return Object.fromEntries(
    Object.entries(input ?? {}).flatMap(([key, value]) => (value == null ? [] : [[key, String(value)]])),
  );
}

export function isTrue(options: Options, key: string): boolean {
  return Object.hasOwn(options, key) && options[key]?.toLowerCase() === "true";
}
