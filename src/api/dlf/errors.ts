import type { Fault } from "../../access/unauthenticated.ts";
import type { ErrorDetail } from "../../generated/dlf/types.ts";
import { CatalogError, type ErrorKind, isMissing } from "../../paimon/errors.ts";
import { CodedError, type Refusal, specialRefusal } from "../vendors/errors.ts";

const FAULTS: Record<Fault, Refusal> = {
  missing: [400, "IncompleteSignature"],
  malformed: [400, "IncompleteSignature"],
  unknown: [404, "InvalidAccessKeyId.NotFound"],
  expired: [400, "InvalidTimeStamp.Expired"],
  mismatch: [400, "SignatureDoesNotMatch"],
};

/** The Hive client turns most of these into its exceptions of the same names, and retries the last two. */
const KINDS: Record<ErrorKind, Refusal> = {
  invalid: [400, "InvalidObject"],
  timedOut: [408, "RequestTimeout"],
  tooLarge: [413, "InvalidInput"],
  unauthenticated: FAULTS.missing,
  forbidden: [403, "NoPermission"],
  notFound: [404, "NoSuchObject"],
  alreadyExists: [409, "AlreadyExists"],
  illegalState: [403, "InvalidOperation"],
  unsupported: [400, "Action.Unsupported"],
  unavailable: [503, "ServiceUnavailable"],
  unknownOutcome: [500, "InternalError"],
};

function isLostLock(error: unknown): boolean {
  return isMissing(error) && error.resource?.type === "LOCK";
}

export function refusalOf(error: CatalogError): Refusal {
  const special = specialRefusal(error, FAULTS);
  if (special) return special;
  return isLostLock(error) ? [404, "NoSuchLock"] : KINDS[error.kind];
}

/** Hive answers a create in a missing database with InvalidObject, not NoSuchObject. */
export async function creating(work: Promise<void>): Promise<void> {
  await work.catch((error) => {
    throw isMissing(error) && !isLostLock(error)
      ? new CodedError("notFound", 400, "InvalidObject", error.message)
      : error;
  });
}

/** The mistakes that a batch reports item by item. Anything else ends the request, as do a lost lock and missing access. */
const REPORTED: readonly ErrorKind[] = ["invalid", "notFound", "alreadyExists", "illegalState", "unsupported"];

/** Works on each item in turn, and returns those that failed. */
export async function failuresOf<Item>(
  items: readonly Item[],
  work: (item: Item) => Promise<unknown>,
): Promise<{ item: Item; ErrorDetail: ErrorDetail }[]> {
  const failures = [];
  for (const item of items) {
    try {
      await work(item);
    } catch (error) {
      if (!(error instanceof CatalogError) || !REPORTED.includes(error.kind) || isLostLock(error)) throw error;
      failures.push({ item, ErrorDetail: { Code: refusalOf(error)[1], Message: error.message } });
    }
  }
  return failures;
}
