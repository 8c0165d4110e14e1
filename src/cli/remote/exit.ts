import { ApiError, ConnectionError } from "../../client/errors.ts";

export const EXIT = { failed: 1, usage: 2, denied: 3, notFound: 4, conflict: 5, unavailable: 6, findings: 7 } as const;

/** A command that ends with a message and a particular exit code. */
export class CommandError extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT.usage,
  ) {
    super(message);
  }
}

const BY_STATUS = new Map<number, number>([
  [400, EXIT.usage],
  [413, EXIT.usage],
  [401, EXIT.denied],
  [403, EXIT.denied],
  [404, EXIT.notFound],
  [409, EXIT.conflict],
  [429, EXIT.unavailable],
  [503, EXIT.unavailable],
]);

export function exitCodeOf(error: unknown): number {
  if (error instanceof CommandError) return error.exitCode;
  if (error instanceof ConnectionError) return EXIT.unavailable;
  if (error instanceof RangeError) return EXIT.usage;
  return (error instanceof ApiError && BY_STATUS.get(error.status)) || EXIT.failed;
}
