import { type StatusObject, status } from "@grpc/grpc-js";
import { CALL_TIMEOUT_MS, type EngineAddress, EngineError } from "../../engines/driver.ts";
import { rootCause } from "../../engines/root-cause.ts";
import type { Call } from "./connection.ts";
import { decode } from "./messages.ts";

const DETAILS = "grpc-status-details-bin";

/** What is worth repeating of gRPC's account of a failed connection. */
const UNREACHABLE = /\bE[A-Z]{4,}\b|Name resolution failed|SSL routines:\w*:[a-z ]+|\b[\w/ '-]*certificate[a-z' ]*/;

/** Spark puts the name of an error's condition in front of its message. */
export function isCondition({ code, details }: StatusObject, ...names: string[]): boolean {
  return code === status.INTERNAL && names.some((name) => details.startsWith(`[${name}`));
}

/** Whether Spark itself threw, rather than the connection failing. An `Error`, such as a missing class, is UNKNOWN. */
export function isThrown({ code, metadata }: StatusObject): boolean {
  return code === status.UNKNOWN || (code === status.INTERNAL && metadata.get(DETAILS).length > 0);
}

/** Failures whose own words do not say what to do. */
const EXPLANATIONS: readonly (readonly [RegExp, string])[] = [
  [/Error occurred while processing \w+ request/, "Spark cannot reach the catalog at the engine's catalog URI."],
  [/org\.apache\.paimon\.spark\.SparkCatalog/, "Paimon's jar is missing from Spark's class path."],
  [/Could not find a file io implementation/, "Spark lacks Paimon's jar for this storage, such as paimon-s3."],
];

/** The root cause of what a statement threw. Spark keeps the chain for a minute, and after that only its message. */
export async function causeOf(call: Call, engine: EngineAddress, end: StatusObject): Promise<string> {
  const [bytes] = end.metadata.get(DETAILS);
  const errorId = bytes instanceof Uint8Array && decode("Status", bytes).details?.[0]?.value?.metadata?.errorId;
  const [reply] = errorId ? (await call("FetchErrorDetails", { errorId })).replies : [];
  const chain = (reply && decode("ErrorDetails", reply).errors) ?? [];
  const exceptions = chain.map(({ classes = [], message }) => [classes[0], message?.trim()].filter(Boolean).join(": "));
  const trace = [end.details, ...exceptions].join("\nCaused by: ");
  const cause = rootCause(trace, engine.token) || "Spark gave no cause.";
  const explanation = EXPLANATIONS.find(([pattern]) => pattern.test(cause))?.[1];
  return explanation ? `${explanation} ${cause}` : cause;
}

/** A call that failed says nothing of the run. The message leaves out the address, which is for administrators. */
export function callFailure({ token }: EngineAddress, { code, details }: StatusObject): EngineError {
  switch (code) {
    case status.DEADLINE_EXCEEDED:
      return new EngineError(`The Spark server did not answer within ${CALL_TIMEOUT_MS / 1_000} seconds.`);
    case status.UNAVAILABLE: {
      const [reason = "no gRPC answer"] = UNREACHABLE.exec(details) ?? [];
      return new EngineError(`Cannot reach the Spark server (${reason}).`);
    }
    case status.UNIMPLEMENTED:
      return new EngineError("The engine's address is not that of a Spark Connect server.");
    default:
      return new EngineError(`The Spark server refused (${status[code]}): ${rootCause(details, token)}`);
  }
}
