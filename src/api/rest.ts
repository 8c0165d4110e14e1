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

/** Leaves out parameters that the contract lacks. A malformed integer stays text, for the validator to refuse. */
export function readQuery(
  request: AuthRequest,
  types: Readonly<Record<string, string>>,
): Record<string, string | number> {
  const query: Record<string, string | number> = {};
  for (const [name, value] of queryPairs(request.rawQuery)) {
    if (!Object.hasOwn(types, name)) continue;
    query[name] = types[name] === "integer" && /^-?\d{1,15}$/.test(value) ? Number(value) : value;
  }
  return query;
}
