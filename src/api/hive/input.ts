import { CatalogError, type ErrorKind, invalid } from "../../paimon/errors.ts";
import { isJsonObject, quote } from "../../paimon/json-object.ts";

/** An error for which one protocol has a code of its own. */
export class CodedError extends CatalogError {
  constructor(
    kind: ErrorKind,
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(kind, message);
  }
}

export function unsupported(message: string): CatalogError {
  return new CatalogError("unsupported", message);
}

/** The vendors' SDKs send null for what is absent. */
export function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isJsonObject(value) || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, member]) => (member === null ? [] : [[key, withoutNulls(member)]])),
  );
}

/** The choice that the text names, in any case. */
export function choose<Choice extends string>(what: string, text: string, choices: readonly Choice[]): Choice {
  const chosen = choices.find((choice) => choice.toLowerCase() === text.toLowerCase());
  if (chosen === undefined)
    throw invalid(`The ${what} ${quote(text)} is unknown. Choose one of ${choices.join(", ")}.`);
  return chosen;
}

export function omit(options: Readonly<Record<string, string>>, keys: readonly string[]): Record<string, string> {
  return Object.fromEntries(Object.entries(options).filter(([key]) => !keys.includes(key)));
}

export function pick(options: Readonly<Record<string, string>>, keys: readonly string[]): Record<string, string> {
  return Object.fromEntries(Object.entries(options).filter(([key]) => keys.includes(key)));
}

/** The text as a pattern of SQL's LIKE that matches only itself. */
export function literally(text: string): string {
  return text.replaceAll(/[\\%_]/g, "\\$&");
}

/** This server has no accounts. Any id is accepted, and this one is reported. */
export const ACCOUNT_ID = "0";

/** The type of the JSON that a request body or a reply of a contract holds. */
export type Json<Holder> = Holder extends { content: { "application/json": infer Body } } ? Body : never;
