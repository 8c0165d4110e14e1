import { DrizzleQueryError } from "drizzle-orm";
import { type DestinationStream, type Logger, pino } from "pino";
import type { LogLevel } from "./settings.ts";
import { codeOf } from "./setup-error.ts";

const DEEPEST_CAUSE = 5;

/** Drivers hang a failed statement's values on their errors, so only fields known to be free of them are logged. */
function describe(error: unknown, depth = 0): unknown {
  if (!(error instanceof Error)) return error;
  const cause = depth < DEEPEST_CAUSE ? describe(error.cause, depth + 1) : undefined;
  if (error instanceof DrizzleQueryError) return { type: "QueryError", query: error.query.slice(0, 1_000), cause };
  return { type: error.name, message: error.message, code: codeOf(error), stack: error.stack, cause };
}

/** One JSON object to a line, on standard error by default. An error belongs in the field `err` or `error`. */
export function createLog(
  level: LogLevel,
  destination: DestinationStream = pino.destination({ dest: 2, sync: true }),
): Logger {
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describe, error: describe },
    },
    destination,
  );
}
