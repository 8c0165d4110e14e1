import { parse, stringify } from "lossless-json";

function isBoundColumn(value: unknown): value is { name: unknown } {
  return typeof value === "object" && value !== null && "index" in value && "name" in value;
}

/** A rule's JSON with its columns by name alone. Their positions and types follow from the table. */
export function unbound(json: string): string {
  return stringify(parse(json, (_key, value) => (isBoundColumn(value) ? { name: value.name } : value))) ?? "";
}

export function isSameRule(a: string, b: string): boolean {
  return unbound(a) === unbound(b);
}
