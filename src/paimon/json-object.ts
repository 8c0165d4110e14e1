import { LosslessNumber } from "lossless-json";

export type JsonObject = Readonly<Record<string, unknown>>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof LosslessNumber);
}

/** Assigning would take the key `__proto__` for the prototype. */
export function setMember(object: object, key: string, value: unknown): void {
  Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

/** The digits of a number as `parseJson` returns it; undefined for any other value. */
export function numberText(value: unknown): string | undefined {
  if (Object.is(value, -0)) return "-0.0";
  // An object can inherit from a LosslessNumber through a `__proto__` key, so the prototype is compared exactly.
  const lossless = value instanceof LosslessNumber && Object.getPrototypeOf(value) === LosslessNumber.prototype;
  return lossless || typeof value === "number" || typeof value === "bigint" ? String(value) : undefined;
}

export function isInt64(value: unknown): value is number | bigint {
  return typeof value === "bigint" ? BigInt.asIntN(64, value) === value : Number.isSafeInteger(value);
}

/** Outside text for an error message: quoted, and cut short. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 100 ? `${text.slice(0, 100)}...` : text);
}
