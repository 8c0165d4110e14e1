import { counted } from "../../expression/quantities.ts";
import { type Need, type Outlook, soonest } from "./need.ts";

const NOUNS = { expireTags: "tag", expirePartitions: "partition" } as const;

/**
 * The need to expire things that each have a time at which they may go.
 * @param margin How much later an engine is sure to agree. Until then the need is met only on request.
 */
export function pastDeadlines(
  task: keyof typeof NOUNS,
  deadlines: readonly number[],
  { now, margin, leftAlone }: { now: number; margin: number; leftAlone?: string | undefined },
): Outlook {
  const amount = deadlines.filter((deadline) => deadline < now).length;
  const dueAt = deadlines.reduce((least, deadline) => Math.min(least, deadline), Infinity) + margin + 1;
  const changesAt = soonest(now, [dueAt]);
  if (amount === 0) return { changesAt };
  const detail = `${counted(amount, NOUNS[task])} ${amount === 1 ? "is past its" : "are past their"} retention.`;
  const need: Need = { task, detail, amount, due: now >= dueAt, ...(leftAlone && { leftAlone }) };
  return { plan: { need, work: { task } }, changesAt };
}
