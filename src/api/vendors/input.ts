import { isJsonObject } from "../../paimon/json-object.ts";
import type { Work } from "../../paimon/slices.ts";

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return isJsonObject(value) && Object.getPrototypeOf(value) === Object.prototype;
}

/** The vendors' SDKs send null for what is absent. This removes such members, in place. */
export function* droppingNulls(input: unknown): Work<unknown> {
  const pending = [input];
  while (pending.length > 0) {
    const value = pending.pop();
    if (Array.isArray(value)) for (const item of value) pending.push(item);
    else if (isPlainObject(value)) {
      for (const key of Object.keys(value)) {
        if (value[key] === null) delete value[key];
        else pending.push(value[key]);
      }
    }
    yield 0.25;
  }
  return input;
}

/** The text as a pattern of SQL's LIKE that matches only itself. */
export function literally(text: string): string {
  return text.replaceAll(/[\\%_]/g, "\\$&");
}

/** This server has no accounts. Any id is accepted, and this one is reported. */
export const ACCOUNT_ID = "0";

/** The type of the JSON that a request body or a reply of a contract holds. */
export type Json<Holder> = Holder extends { content: { "application/json": infer Body } } ? Body : never;
