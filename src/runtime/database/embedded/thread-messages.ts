import { messageOf } from "../../../paimon/errors.ts";
import type { BackendOptions, Statement } from "./backend.ts";

export type Request =
  | { readonly kind: "open"; readonly options: BackendOptions }
  | { readonly kind: "run"; readonly statement: Statement }
  | { readonly kind: "close" };

/** Each request, in its order, is answered with `rows` or `failed`. The rest are events. */
export type Message =
  | { readonly kind: "rows"; readonly rows: unknown[] }
  | { readonly kind: "failed" | "crashed" | "vacuumFailed"; readonly error: PackedError };

interface PackedError {
  readonly message: string;
}

/** An error that is posted as it is loses its own fields, such as the SQLSTATE. */
export function packError(error: unknown): PackedError {
  const fields = error instanceof Error ? Object.entries(error).filter(([, value]) => typeof value === "string") : [];
  return { ...Object.fromEntries(fields), message: messageOf(error) };
}

export function unpackError(packed: PackedError): Error {
  return Object.assign(new Error(packed.message), packed);
}
