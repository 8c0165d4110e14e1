import { isInteger, parse, stringify } from "lossless-json";

/** Form encoding, as Java's URLEncoder writes it: a space is `+`. */
export function formEncode(text: string): string {
  return new URLSearchParams({ "": text }).toString().slice(1);
}

export function formDecode(text: string): string {
  return decodeURIComponent(text.replaceAll("+", " "));
}

/** RFC 3986 encoding: a space is `%20`, and only unreserved characters stay. */
export function percentEncode(text: string): string {
  return formEncode(text).replaceAll("+", "%20").replaceAll("*", "%2A").replaceAll("%7E", "~");
}

export function fillPath(template: string, parameters: Record<string, unknown>, encode = formEncode): string {
  return template.replaceAll(/\{(\w+)\}/g, (_, name: string) => {
    const value = String(parameters[name] ?? "");
    // URL parsers resolve these, encoded or not, so the request would reach another object.
    if (value === "" || value === "." || value === "..") {
      throw new RangeError(`The name "${value}" cannot be sent in a URL path.`);
    }
    // Java sends a version unencoded, so a server may read a `+` there as itself.
    return name === "version" ? percentEncode(value) : encode(value);
  });
}

function exactNumber(text: string): number | bigint {
  const number = Number(text);
  return isInteger(text) && !Number.isSafeInteger(number) ? BigInt(text) : number;
}

/** An integer beyond 2^53 becomes a bigint. */
export function parseExact(text: string): unknown {
  return parse(text, null, exactNumber);
}

export function stringifyExact(value: unknown, indent?: number): string {
  return stringify(value, null, indent) ?? "";
}
