import type { CommanderError } from "commander";
import { ApiError, ConnectionError } from "../../client/errors.ts";
import { RestoreError } from "../../runtime/setup-error.ts";

export const EXIT = {
  failed: 1,
  usage: 2,
  denied: 3,
  notFound: 4,
  conflict: 5,
  unavailable: 6,
  findings: 7,
  drift: 8,
} as const;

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
  // From a proxy that cannot reach the server.
  [502, EXIT.unavailable],
  [504, EXIT.unavailable],
]);

/** The status decides, except where Paimon's clients need one that says something else than what happened. */
function exitCodeOfReply({ status, operationId, resourceType }: ApiError): number {
  // The table lacks query-auth.enabled. A rule that is there already would be named as a POLICY.
  const addsRule = operationId === "createPolicy" || operationId === "grantPermission";
  if (status === 409 && addsRule && resourceType !== "POLICY") return EXIT.usage;
  // The database to put an object in does not exist. Clients would take a 404 to be about the object.
  const movesObject = operationId === "renameTable" || operationId === "restoreFromTrash";
  if (status === 400 && movesObject && resourceType === "DATABASE") return EXIT.notFound;
  // No object is missing, but the route: the address is wrong, or the server is older than the command.
  if (status === 404 && resourceType === undefined) return EXIT.failed;
  return BY_STATUS.get(status) ?? EXIT.failed;
}

export function exitCodeOf(error: unknown): number {
  if (error instanceof CommandError) return error.exitCode;
  if (error instanceof ApiError) return exitCodeOfReply(error);
  if (error instanceof ConnectionError) return EXIT.unavailable;
  if (error instanceof RestoreError) return error.fault === "occupied" ? EXIT.conflict : EXIT.usage;
  return error instanceof RangeError ? EXIT.usage : EXIT.failed;
}

const MISTYPED = /^commander\.(unknown\w+|missingArgument|optionMissingArgument|excessArguments|help)$/;

/** For `exitOverride`, where flags are settings: a mistyped command ends with 2, and a wrong value keeps its 1. */
export function exitAfterParsing({ code, exitCode }: CommanderError): never {
  process.exit(exitCode !== 0 && MISTYPED.test(code) ? EXIT.usage : exitCode);
}
