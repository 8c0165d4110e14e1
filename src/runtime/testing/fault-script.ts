import { type OperationId, operations } from "../../generated/operations.ts";
import { invalid } from "../../paimon/errors.ts";
import { isJsonObject, quote } from "../../paimon/json-object.ts";
import type { Fault, Faults } from "./fault.ts";

const ERRORS: readonly Fault["action"][] = ["errorBefore", "errorAfter"];
const ACTIONS: readonly Fault["action"][] = ["delay", ...ERRORS, "dropReply"];
const MAX_PENDING = 1_000;

interface Rule {
  readonly expected: string;
  accepts(value: unknown): boolean;
  /** The actions that take the field, if not all do. */
  readonly onlyFor?: readonly unknown[];
  readonly requiredFor?: readonly unknown[] | "all";
}

function wholeNumber(least: number, most: number): Rule {
  return {
    expected: `a whole number from ${least} to ${most}`,
    accepts: (value) => typeof value === "number" && Number.isInteger(value) && value >= least && value <= most,
  };
}

const ERROR_TEXT: Rule = { expected: "text", accepts: (value) => typeof value === "string", onlyFor: ERRORS };

const RULES: Record<keyof Fault, Rule> = {
  operation: {
    expected: "an operationId of /openapi.yaml, such as commitTable",
    accepts: (value) => typeof value === "string" && Object.hasOwn(operations, value),
    requiredFor: "all",
  },
  action: {
    expected: `one of ${ACTIONS.join(", ")}`,
    accepts: (value) => ACTIONS.some((action) => action === value),
    requiredFor: "all",
  },
  times: wholeNumber(1, 1_000_000_000),
  delayMs: { ...wholeNumber(0, 3_600_000), requiredFor: ["delay"] },
  status: { ...wholeNumber(400, 599), onlyFor: ERRORS },
  message: ERROR_TEXT,
  resourceType: ERROR_TEXT,
  resourceName: ERROR_TEXT,
  retryAfterSeconds: { ...wholeNumber(0, 3_600), onlyFor: ERRORS },
};

/** A field that is misspelt or idle is refused, since a test with it would pass without its fault. */
function checkFault(fault: unknown): asserts fault is Fault {
  if (!isJsonObject(fault)) throw invalid("A fault must be an object with an operation and an action.");
  const stranger = Object.keys(fault).find((name) => !Object.hasOwn(RULES, name));
  if (stranger !== undefined) {
    throw invalid(`A fault has no field ${quote(stranger)}. It has ${Object.keys(RULES).join(", ")}.`);
  }
  for (const [name, { expected, accepts, onlyFor, requiredFor }] of Object.entries(RULES)) {
    if (fault[name] === undefined && requiredFor !== "all" && !requiredFor?.includes(fault.action)) continue;
    if (!accepts(fault[name])) throw invalid(`A fault's ${name} must be ${expected}.`);
    if (onlyFor && !onlyFor.includes(fault.action)) throw invalid(`Only ${onlyFor.join(" and ")} take a ${name}.`);
  }
}

export interface FaultScript extends Faults {
  add(fault: unknown): void;
  /** Uses up one strike of the operation's first fault. */
  take(operation: OperationId): Fault | undefined;
}

export function createFaultScript(): FaultScript {
  let pending: (Fault & { times: number })[] = [];
  return {
    add(fault) {
      checkFault(fault);
      if (pending.length >= MAX_PENDING) throw invalid(`${MAX_PENDING} faults are pending. Use times, or clear them.`);
      pending.push({ ...fault, times: fault.times ?? 1 });
    },
    pending: () => structuredClone(pending),
    clear() {
      pending = [];
    },
    take(operation) {
      const fault = pending.find((candidate) => candidate.operation === operation);
      if (fault && --fault.times === 0) pending = pending.filter((other) => other !== fault);
      return fault;
    },
  };
}
