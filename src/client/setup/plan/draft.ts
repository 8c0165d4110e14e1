import type { Setup } from "../../../generated/setup/types.ts";
import type { AccessChange, SetupCheck, SetupVerdict } from "../../../generated/types.ts";
import { didYouMean, type Path } from "../faults.ts";
import type { Secrets } from "../secrets.ts";
import type { Call, State } from "../state.ts";

/**
 * The order of an apply. Until `access` nobody gains anything, and after it nobody loses anything. Each of the two
 * access stages is one request and one transaction.
 */
export const STAGES = [
  // An engine is tested when it is saved, so this is what most often fails.
  "engines",
  "closing",
  "access",
  // Only now, so that grants on a whole catalog that are about to go never reach a new database.
  "creating",
  "accessToNew",
  "opening",
  // A table must never be under a policy that neither the old nor the new set-up gives it.
  "tableMaintenance",
  "databaseMaintenance",
  "catalogMaintenance",
  "catalogMaintenanceEnds",
  "databaseMaintenanceEnds",
  "tableMaintenanceEnds",
  "webhooks",
  "enginesEnd",
] as const;

export type Stage = (typeof STAGES)[number];

export interface Step {
  readonly action: "add" | "change" | "remove";
  /** What is added, changed or removed. It holds no secret. */
  readonly text: string;
  /** What follows from it that a reviewer may not expect. */
  readonly note?: string | undefined;
  readonly at: Path;
  readonly stage: Stage;
  /** The variables that it needs, and that are not set. */
  readonly unset?: readonly string[];
  readonly work: AccessChange | ((call: Call) => Promise<unknown>);
}

export interface Remark {
  readonly at: Path;
  readonly text: string;
}

export interface Inputs {
  readonly setup: Setup;
  readonly state: State;
  readonly secrets: Secrets;
  readonly prune: boolean;
  /** The server's answers so far, by the JSON of their checks. */
  readonly verdicts: ReadonlyMap<string, SetupVerdict>;
}

/** One pass over the file. It sends nothing: what it must ask the server, it collects for the next pass. */
export class Draft {
  readonly steps: Step[] = [];
  readonly faults: Remark[] = [];
  /** On the server and not in the file: what `--prune` would remove, and what it never does. */
  readonly extras: string[] = [];
  readonly kept: string[] = [];
  readonly missing: Remark[] = [];
  readonly heldBack: string[] = [];
  readonly questions = new Map<string, SetupCheck>();
  /** The principals and engines that the file names anywhere, which are therefore not pruned. */
  readonly named = new Set<string>();
  /** The server's maintenance policies and copy settings that a step replaces or removes. */
  readonly replaced = new Set<object>();
  private readonly principals: ReadonlySet<string>;

  constructor(readonly inputs: Inputs) {
    const { setup, state } = inputs;
    this.principals = new Set([
      ...[...state.users.keys(), ...Object.keys(setup.users ?? {})].map((name) => `user:${name}`),
      ...[...state.roles.keys(), ...Object.keys(setup.roles ?? {})].map((name) => `role:${name}`),
    ]);
  }

  add(step: Step): void {
    this.steps.push(step);
  }

  fault(at: Path, text: string): void {
    this.faults.push({ at, text });
  }

  /** Notes something that the file does not have, and says whether to remove it. */
  prunes(text: string): boolean {
    if (!this.inputs.prune) this.extras.push(text);
    return this.inputs.prune;
  }

  remove(step: Omit<Step, "action">): void {
    if (this.prunes(step.text)) this.add({ ...step, action: "remove" });
  }

  keep(text: string, why: string): void {
    if (this.prunes(text)) this.kept.push(`${text}: ${why}`);
  }

  /** Empty until the server has answered. A refusal becomes a fault of that line. */
  ask(at: Path, check: SetupCheck): SetupVerdict {
    const key = JSON.stringify(check);
    const verdict = this.inputs.verdicts.get(key);
    if (!verdict) this.questions.set(key, check);
    if (verdict?.refusal) this.fault(at, verdict.refusal);
    return verdict ?? {};
  }

  /** A bare name is a user's, as on the command line. */
  principal(at: Path, text: string): string {
    const principal = /^(user|role):/.test(text) ? text : `user:${text}`;
    this.named.add(principal);
    if (this.principals.has(principal)) return principal;
    const [kind, name] = [principal.slice(0, 4), principal.slice(5)];
    const other = `${kind === "user" ? "role" : "user"}:${name}`;
    const hint = this.principals.has(other)
      ? ` Did you mean ${other}?`
      : this.faults.length < 100 && didYouMean(principal, this.principals);
    this.fault(at, `There is no ${kind} ${name}, in the file or on the server.${hint || ` Add it under ${kind}s.`}`);
    return principal;
  }
}
