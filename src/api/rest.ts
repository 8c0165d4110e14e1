import type { AuthRequest } from "../access/auth-request.ts";
import { queryPairs } from "./request.ts";

// For contracts that put parameters in the path, as in `/v1/{prefix}/databases/{database}`.

export function routePattern(template: string): string {
  return template.replaceAll(/\{(\w+)\}/g, ":$1");
}

export type PathReader = (rawPath: string) => Record<string, string>;

/** Reads the parameters from a path that matches the template. */
export function pathReader(template: string, decode: (segment: string, parameter: string) => string): PathReader {
  const parameters = template
    .split("/")
    .flatMap((segment, position) => (segment.startsWith("{") ? [{ name: segment.slice(1, -1), position }] : []));
  return (rawPath) => {
    const segments = rawPath.split("/");
    const path: Record<string, string> = {};
    for (const { name, position } of parameters) path[name] = decode(segments[position] ?? "", name);
    return path;
  };
}

type QueryValue = string | number | boolean;

/** A malformed value stays text, for the validator to refuse. */
function readValue(text: string, type: string | undefined): QueryValue {
  if (type === "integer" && /^-?\d{1,15}$/.test(text)) return Number(text);
  if (type === "boolean" && (text === "true" || text === "false")) return text === "true";
  return text;
}

/**
 * Leaves out parameters that the contract lacks.
 * @param trimmed The parameters that may have spaces round their values.
 */
export function readQuery(
  request: AuthRequest,
  types: Readonly<Record<string, string>>,
  trimmed: readonly string[] = [],
): Record<string, QueryValue> {
  const query: Record<string, QueryValue> = {};
  for (const [name, value] of queryPairs(request.rawQuery)) {
    if (Object.hasOwn(types, name)) query[name] = readValue(trimmed.includes(name) ? value.trim() : value, types[name]);
  }
  return query;
}
