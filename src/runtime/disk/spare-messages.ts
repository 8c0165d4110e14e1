import type { Arguments, CallName } from "./system-calls.ts";

export interface CallMessage {
  readonly id: number;
  readonly name: CallName;
  readonly args: Arguments<CallName>;
  /** By `monotonicNow`. The call must not start later. */
  readonly startBy: number;
}

/** An error's code does not survive cloning, so it travels apart. */
export type Answer<Result> = { readonly id: number } & (
  | { readonly result: Result }
  | { readonly message: string; readonly code: string | undefined }
);

/** In milliseconds. Unlike `performance.now`, it is the same in every process of a machine. */
export function monotonicNow(): number {
  const [seconds, nanoseconds] = process.hrtime();
  return seconds * 1e3 + nanoseconds / 1e6;
}
