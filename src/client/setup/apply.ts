import { groupBy } from "../../expression/groups.ts";
import { ApiError, ConnectionError } from "../errors.ts";
import { userMessage } from "../user-message.ts";
import { type Fault, FileFaults } from "./faults.ts";
import type { Step } from "./plan/draft.ts";
import { type Plan, sendAccess } from "./plan.ts";
import type { Call } from "./state.ts";

/** An apply ended before its last step. Those before it stay, and applying again does the rest. */
export class Interrupted extends Error {
  override readonly name = "Interrupted";

  constructor(
    readonly faults: readonly Fault[],
    readonly stepsDone: number,
    cause?: ApiError | ConnectionError,
  ) {
    super(faults[0]?.message, { cause });
  }
}

/** Throws `FileFaults` if a step needs a variable that is not set. */
export function demandSecrets({ steps, faultAt }: Plan): void {
  const faults = steps.flatMap(({ at, unset = [] }) =>
    unset.map((name) => faultAt(at, `This change needs the variable ${name}, which is not set.`)),
  );
  if (faults.length > 0) throw new FileFaults(faults);
}

/** The steps that go in one request: all those of an access stage, or any other by itself. */
function requestsOf({ steps }: Plan): Step[][] {
  return [...groupBy(steps, (step) => (typeof step.work === "function" ? step : step.stage)).values()];
}

/** Makes the plan's requests in order, and stops at the first that fails. */
export async function applyPlan(call: Call, plan: Plan): Promise<void> {
  demandSecrets(plan);
  let done = 0;
  for (const steps of requestsOf(plan)) {
    const [first] = steps;
    try {
      if (typeof first?.work === "function") await first.work(call);
      const { refusals } = await sendAccess(call, steps, false);
      if (refusals.length > 0)
        throw new Interrupted(
          refusals.map(({ at, text }) => plan.faultAt(at, text)),
          done,
        );
    } catch (error) {
      if (!(error instanceof ApiError || error instanceof ConnectionError)) throw error;
      throw new Interrupted([plan.faultAt(first?.at ?? [], userMessage(error))], done, error);
    }
    done += steps.length;
  }
}
