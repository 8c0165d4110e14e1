import type { Fault } from "../../access/unauthenticated.ts";
import type { CatalogError, ErrorKind } from "../../paimon/errors.ts";
import { type Refusal, specialRefusal } from "../vendors/errors.ts";

const FAULTS: Record<Fault, Refusal> = {
  missing: [401, "MissingAuthenticationToken"],
  malformed: [400, "InvalidAuthorization"],
  unknown: [401, "InvalidAccessKey"],
  expired: [400, "InvalidTimestamp"],
  mismatch: [401, "SignatureDoesNotMatch"],
};

const KINDS: Record<ErrorKind, Refusal> = {
  invalid: [400, "InvalidParameter"],
  timedOut: [408, "RequestTimeout"],
  tooLarge: [413, "InvalidParameter"],
  unauthenticated: FAULTS.missing,
  forbidden: [403, "AccessDenied"],
  notFound: [404, "NotFound"],
  alreadyExists: [409, "AlreadyExists"],
  illegalState: [400, "UnsupportedOperation"],
  unsupported: [400, "UnsupportedOperation"],
  unavailable: [503, "ServiceUnavailable"],
  unknownOutcome: [500, "InternalError"],
};

const ELEMENTS = new Map(
  Object.entries({
    CATALOG: "Catalog",
    DATABASE: "Schema",
    TABLE: "Table",
    COLUMN: "Column",
    FUNCTION: "Function",
    PRINCIPAL: "Identity",
    PRIVILEGE: "Privilege",
    MASK_BINDING: "MaskBinding",
  }),
);

/** The numbers that the vendor's gateway gives its own codes. */
const NUMBERS = new Map(
  Object.entries({
    MissingParameter: 100002,
    MissingAuthenticationToken: 100003,
    InvalidTimestamp: 100006,
    InvalidActionOrVersion: 100008,
    InvalidAccessKey: 100009,
    SignatureDoesNotMatch: 100010,
    AccessDenied: 100013,
  }),
);

function refusalOf(error: CatalogError): Refusal {
  const special = specialRefusal(error, FAULTS);
  if (special) return special;
  const [status, code] = KINDS[error.kind];
  const element = ELEMENTS.get(error.resource?.type ?? "");
  if (error.kind === "illegalState" && element === "Schema") return [409, "OperationDenied.SchemaNotEmpty"];
  return [status, element && (status === 404 || status === 409) ? `${code}.${element}` : code];
}

export function describeError(error: CatalogError): { status: number; error: object } {
  const [status, Code] = refusalOf(error);
  return { status, error: { Code, CodeN: NUMBERS.get(Code), Message: error.message } };
}
