import { inGroupsOf } from "../../expression/groups.ts";
import type { AccessChange, ChangeAccessResponse, SetupVerdict } from "../../generated/types.ts";
import { ApiError } from "../errors.ts";
import { type Fault, FileFaults, type Path } from "./faults.ts";
import type { SetupFile } from "./file.ts";
import { planCatalogs } from "./plan/catalogs.ts";
import { Draft, type Inputs, type Remark, STAGES, type Step } from "./plan/draft.ts";
import { planEngines } from "./plan/engines.ts";
import { planIdentities, pruneIdentities } from "./plan/identities.ts";
import { withOpenedRules } from "./plan/opened-rules.ts";
import { planWebhooks } from "./plan/webhooks.ts";
import { type Environment, Secrets } from "./secrets.ts";
import { type Call, readState } from "./state.ts";

const CHECKS_PER_REQUEST = 1_000;

export interface PlanOptions {
  /** Also remove what the file's sections lack. */
  readonly prune: boolean;
  readonly environment: Environment;
}

export interface Plan {
  /** In the order in which they are made. */
  readonly steps: readonly Step[];
  /** Not in the file, and left since `prune` is off. */
  readonly extras: readonly string[];
  /** Not in the file, and left although `prune` is on, each with its reason. */
  readonly kept: readonly string[];
  /** Tables, views and functions that the file names and the server lacks. No step concerns them. */
  readonly missing: readonly Fault[];
  /** Grants that wait for those. */
  readonly heldBack: readonly string[];
  /** Puts a message on its line, without any secret that it repeats. */
  faultAt(at: Path, message: string): Fault;
}

export function hasDrift({ steps, kept, missing }: Plan): boolean {
  return steps.length + kept.length + missing.length > 0;
}

function draftOf(inputs: Inputs): Draft {
  const draft = new Draft(inputs);
  for (const planner of [planIdentities, planCatalogs, planEngines, planWebhooks, pruneIdentities]) planner(draft);
  return draft;
}

/** A value beyond the contract's bounds fails its whole request, whose error gives the value's place in the list. */
function refusalIn(error: unknown): ChangeAccessResponse["refusals"][number] {
  const [, index, rest] =
    (error instanceof ApiError && /^Invalid request body: \w+\.(\d+)\.(.*)/s.exec(error.message)) || [];
  if (!rest) throw error;
  return { index: Number(index), message: `The ${rest.replace("NOT", "not")}` };
}

/** Drafts again until the server has answered every question. Some follow from answers, so it takes up to three rounds. */
async function settledDraft(call: Call, inputs: Omit<Inputs, "verdicts">): Promise<Draft> {
  const verdicts = new Map<string, SetupVerdict>();
  for (;;) {
    const draft = draftOf({ ...inputs, verdicts });
    if (draft.questions.size === 0) return draft;
    for (const questions of inGroupsOf(CHECKS_PER_REQUEST, [...draft.questions])) {
      try {
        const reply = await call("checkSetup", { body: { checks: questions.map(([, check]) => check) } });
        for (const [index, [key]] of questions.entries()) verdicts.set(key, reply.verdicts[index] ?? {});
      } catch (error) {
        const { index, message } = refusalIn(error);
        // One such fault is enough: each further one would take a request.
        for (const [at, [key]] of questions.entries()) verdicts.set(key, at === index ? { refusal: message } : {});
      }
    }
  }
}

/** Sends steps of an access stage as one request. */
export async function sendAccess(
  call: Call,
  steps: readonly Step[],
  dryRun: boolean,
): Promise<{ refusals: Remark[]; unchanged: Set<Step> }> {
  const changes = steps.flatMap(({ work }): AccessChange[] => (typeof work === "function" ? [] : [work]));
  if (changes.length === 0) return { refusals: [], unchanged: new Set() };
  const reply = await call("changeAccess", { body: { changes, dryRun } }).catch(
    (error: unknown): ChangeAccessResponse => ({ refusals: [refusalIn(error)], unchanged: [] }),
  );
  return {
    refusals: reply.refusals.map(({ index, message }) => ({ at: steps[index]?.at ?? [], text: message })),
    unchanged: new Set(reply.unchanged.flatMap((index) => steps[index] ?? [])),
  };
}

/** Changes nothing. Throws `FileFaults` with all that is wrong with the file, or that the server would refuse. */
export async function planSetup(call: Call, file: SetupFile, { prune, environment }: PlanOptions): Promise<Plan> {
  const secrets = new Secrets(environment);
  const faultAt = (at: Path, message: string): Fault => ({ line: file.lineOf(at), message: secrets.redact(message) });
  const located = (remarks: readonly Remark[]): Fault[] => remarks.map(({ at, text }) => faultAt(at, text));

  const draft = await settledDraft(call, { setup: file.setup, state: await readState(call), secrets, prune });
  if (draft.faults.length > 0) throw new FileFaults(located(draft.faults));
  // Only the server can tell whether a rule fits its table, and that `1.5` and `1.50` are the same rule there.
  const { refusals, unchanged } = await sendAccess(
    call,
    draft.steps.filter(({ stage }) => stage === "access"),
    true,
  );
  if (refusals.length > 0) throw new FileFaults(located(refusals));

  const needed = STAGES.flatMap((stage) => draft.steps.filter((step) => step.stage === stage && !unchanged.has(step)));
  const steps = withOpenedRules(draft.inputs, needed);
  const { extras, kept, heldBack } = draft;
  return { steps, extras, kept, missing: located(draft.missing), heldBack, faultAt };
}
