import { isJsonObject } from "../../paimon/json-object.ts";

/** The vendors' SDKs send null for what is absent. */
export function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isJsonObject(value) || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, member]) => (member === null ? [] : [[key, withoutNulls(member)]])),
  );
}

/** The text as a pattern of SQL's LIKE that matches only itself. */
export function literally(text: string): string {
  return text.replaceAll(/[\\%_]/g, "\\$&");
}

/** This server has no accounts. Any id is accepted, and this one is reported. */
export const ACCOUNT_ID = "0";

/** The type of the JSON that a request body or a reply of a contract holds. */
export type Json<Holder> = Holder extends { content: { "application/json": infer Body } } ? Body : never;
