import type { OperationId } from "../../generated/operations.ts";

/** Something that goes wrong with the next calls of one operation. */
export interface Fault {
  /** An `operationId` of `openapi.yaml`, such as `commitTable`. */
  readonly operation: OperationId;
  /**
   * - `delay`: waits, and then answers as usual.
   * - `errorBefore`: answers with an error, and does nothing.
   * - `errorAfter`: does the work, and answers with an error.
   * - `dropReply`: does the work, and closes the connection without an answer.
   */
  readonly action: "delay" | "errorBefore" | "errorAfter" | "dropReply";
  /** How many calls it strikes. One by default. */
  readonly times?: number | undefined;
  /** The wait: before the work for `delay` and `errorBefore`, and after it for the others. */
  readonly delayMs?: number | undefined;
  /** The error's HTTP status, and its body's `code`. By default 503 before the work, and 500 after it. */
  readonly status?: number | undefined;
  readonly message?: string | undefined;
  /** For the error's body. Paimon's clients choose the exception for a 404 or 409 by the type. */
  readonly resourceType?: string | undefined;
  readonly resourceName?: string | undefined;
  /** Sent with the error as `Retry-After`. */
  readonly retryAfterSeconds?: number | undefined;
}

export interface Faults {
  /** The faults of one operation strike in the order in which they were added. Throws for one that makes no sense. */
  add(fault: Fault): void;
  /** The faults that have yet to strike, each with the `times` that it has left. */
  pending(): Fault[];
  clear(): void;
}
