import { bytes, counted, span } from "../expression/quantities.ts";
import { ruleText } from "../expression/text.ts";
import type { CopyState, ProtectedCopies, ProtectedCopy } from "../generated/types.ts";

// How the command line and the console describe protected copies.

export const DEFAULT_MAX_AGE_MINUTES = 15;

export const COPY_STATES: Readonly<Record<CopyState, string>> = {
  planned: "planned",
  building: "building",
  failing: "failing",
  current: "current",
  behind: "behind",
  tooOld: "too old",
  overLimit: "over the limit",
  impossible: "impossible",
};

export const READS_COPY =
  "A row filter, mask or column grant applies to you, so you are given a protected copy of this table. It is read-only, and has its own history.";

export const PREVIEWS_COPY = "These rows are from a protected copy, which holds only what your rules let you see.";

export function isServed({ state }: ProtectedCopy): boolean {
  return state === "current" || state === "behind";
}

/** It is made, or will be once copies are on. */
export function isStored({ state }: ProtectedCopy): boolean {
  return state !== "overLimit" && state !== "impossible";
}

/** Its readers are told to try again. */
export function isAwaited(copy: ProtectedCopy): boolean {
  return isStored(copy) && !isServed(copy);
}

export function copyCount(amount: number): string {
  return amount === 1 ? "1 copy" : `${amount} copies`;
}

export function readersOf(copies: readonly ProtectedCopy[]): string {
  return counted(
    copies.reduce((sum, { readerCount }) => sum + readerCount, 0),
    "reader",
  );
}

/** Empty unless the caller may know who holds a role. */
export function readerNames({ readers = [], readerCount }: ProtectedCopy, most = readers.length): string {
  const named = readers.slice(0, most);
  const more = readerCount - named.length;
  return named.join(", ") + (named.length > 0 && more > 0 ? ` and ${more} more` : "");
}

export interface CopyRule {
  readonly kind: "filter" | "mask" | "hidden";
  readonly text: string;
}

export function copyRules({ filters, masks, hiddenColumns }: ProtectedCopy): CopyRule[] {
  return [
    ...filters.map(({ predicate }): CopyRule => ({ kind: "filter", text: ruleText(predicate) })),
    ...masks.map(
      ({ onColumn, transform }): CopyRule => ({ kind: "mask", text: `${onColumn} → ${ruleText(transform)}` }),
    ),
    ...(hiddenColumns.length > 0 ? [{ kind: "hidden", text: hiddenColumns.join(", ") } as const] : []),
  ];
}

/** Undefined until it has been built. */
export function ageText({ ageSeconds, state }: ProtectedCopy): string | undefined {
  if (ageSeconds === undefined) return undefined;
  return state === "current" ? "up to date" : `${span(ageSeconds * 1_000)} behind`;
}

/** How much the copies take, and where. A copy holds no more rows or columns than its table. */
export function storageText({ copies, sourceBytes }: ProtectedCopies): string {
  const amount = copies.filter(isStored).length;
  const place = "under .lakeward-copies in the catalog's warehouse";
  if (!sourceBytes || amount === 0) return `${copyCount(amount)} ${place}`;
  return `${copyCount(amount)}, at most about ${bytes(amount * Number(sourceBytes))} in all, ${place}`;
}

/** A sentence for each reason, other than the table's own obstacle, why some readers get no copy. */
export function unservedText({ copies, limit, obstacle }: ProtectedCopies): string[] {
  const over = copies.filter(({ state }) => state === "overLimit");
  return [
    ...(over.length > 0
      ? [
          `A table has at most ${copyCount(limit)}, which leaves ${readersOf(over)} without one. Give more readers the same rules.`,
        ]
      : []),
    ...copies
      .filter(({ state, cause }) => state === "impossible" && cause !== obstacle)
      .map((copy) =>
        `No copy can be made for ${readersOf([copy])} with ${copy.principals.join(", ")}. ${copy.cause ?? ""}`.trim(),
      ),
  ];
}
