import { type Fault, Unauthenticated } from "../../access/unauthenticated.ts";
import type { ErrorDetail } from "../../generated/dlf/types.ts";
import { CatalogError, type ErrorKind } from "../../paimon/errors.ts";
import { isMissing } from "../hive/catalogs.ts";
import { CodedError } from "../hive/input.ts";

type Refusal = readonly [status: number, code: string];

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

export function refusalOf(error: CatalogError): Refusal {
  if (error instanceof Unauthenticated) return FAULTS[error.fault];
  if (error instanceof CodedError) return [error.status, error.code];
  return isMissing(error) && error.resource?.type === "LOCK" ? [404, "NoSuchLock"] : KINDS[error.kind];
}

/** Hive reports the missing parent of a new object as a fault of that object. */
export async function creating(work: Promise<void>): Promise<void> {
  await work.catch((error) => {
    throw isMissing(error) ? new CodedError("notFound", 400, "InvalidObject", error.message) : error;
  });
}

/** The mistakes that a batch reports item by item. Anything else, a lack of access included, ends the request. */
const REPORTED: readonly ErrorKind[] = ["invalid", "notFound", "alreadyExists", "illegalState", "unsupported"];

/** Does the work for each item in turn, and gives those that failed. */
export async function eachByItself<Item>(
  items: readonly Item[],
  work: (item: Item) => Promise<unknown>,
): Promise<{ item: Item; ErrorDetail: ErrorDetail }[]> {
  const failures = [];
  for (const item of items) {
    try {
      await work(item);
    } catch (error) {
      if (!(error instanceof CatalogError) || !REPORTED.includes(error.kind)) throw error;
      failures.push({ item, ErrorDetail: { Code: refusalOf(error)[1], Message: error.message } });
    }
  }
  return failures;
}
