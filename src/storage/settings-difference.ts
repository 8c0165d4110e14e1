import type { StorageSettings } from "../generated/types.ts";
import { isJsonObject } from "../paimon/json-object.ts";
import { summarizeStorage } from "./providers.ts";

/** A value is absent if the field was left to its default. A secret has neither. */
export interface FieldChange {
  readonly field: string;
  readonly from?: string | undefined;
  readonly to?: string | undefined;
}

export function leavesOf(value: unknown, path: readonly string[] = []): [field: string, text: string][] {
  if (isJsonObject(value)) return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
  return value === undefined ? [] : [[path.join("."), String(value)]];
}

/** The fields that differ. Values come only from the summaries, so the result can be shown. */
export function settingsDifference(before: StorageSettings | undefined, after: StorageSettings): FieldChange[] {
  const [was, is] = [new Map(leavesOf(before)), new Map(leavesOf(after))];
  const from = new Map(leavesOf(before && summarizeStorage(before)));
  const to = new Map(leavesOf(summarizeStorage(after)));
  return [...new Set([...is.keys(), ...was.keys()])]
    .filter((field) => was.get(field) !== is.get(field))
    .map((field) => ({ field, from: from.get(field), to: to.get(field) }));
}
