import { counted } from "../../expression/quantities.ts";
import { type Need, soonest, ZONE_MARGIN } from "./need.ts";

const NOUNS = { expireTags: "tag", expirePartitions: "partition" } as const;

/**
 * The need to expire things that each have a time at which they may go. It is due once every time zone agrees, and
 * until then is met only on request.
 */
export function pastDeadlines(
  task: keyof typeof NOUNS,
  deadlines: readonly number[],
  now: number,
): { readonly need?: Need; readonly changesAt: number | undefined } {
  const amount = deadlines.filter((deadline) => deadline < now).length;
  const dueAt = deadlines.reduce((least, deadline) => Math.min(least, deadline), Infinity) + ZONE_MARGIN + 1;
  const changesAt = soonest(now, [dueAt]);
  if (amount === 0) return { changesAt };
  const detail = `${counted(amount, NOUNS[task])} ${amount === 1 ? "is past its" : "are past their"} retention.`;
  return { need: { task, detail, amount, due: now >= dueAt }, changesAt };
}
