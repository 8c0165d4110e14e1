import { count } from "../../expression/quantities.ts";
import type { Step } from "./plan/draft.ts";
import { hasDrift, type Plan } from "./plan.ts";

// How the command line and the console describe a plan.

export function summaryOf(plan: Plan): string {
  const { steps } = plan;
  if (steps.length === 0)
    return hasDrift(plan) ? "No changes to make, though the server differs from the file." : "No changes.";
  const tally = (action: Step["action"]): string =>
    `${count(steps.filter((step) => step.action === action).length)} to ${action}`;
  return `${tally("add")}, ${tally("change")}, ${tally("remove")}.`;
}

export function noteOf({ note, unset = [] }: Step): string {
  const needs = unset.length > 0 && `Needs ${unset.map((name) => `$${name}`).join(" and ")}.`;
  return [note, needs].filter(Boolean).join(" ");
}

/** What the plan leaves as it is, under a heading for each reason. */
export function remarksOf({ extras, kept, missing, heldBack }: Plan): [heading: string, lines: readonly string[]][] {
  const groups: [string, readonly string[]][] = [
    ["Not in the file, and left without --prune", extras],
    ["Not in the file, and kept", kept],
    ["In the file, and missing on the server", missing.map(({ line, message }) => `Line ${line}: ${message}`)],
    ["Held back until those exist", heldBack],
  ];
  return groups.filter(([, lines]) => lines.length > 0);
}

/** Of faults, and of what is left alone. Every step is shown. */
const SHOWN = 50;

export function firstOf(lines: readonly string[]): readonly string[] {
  return lines.length <= SHOWN ? lines : [...lines.slice(0, SHOWN), `… and ${count(lines.length - SHOWN)} more`];
}
