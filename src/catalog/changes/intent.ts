import type { AuditEntry } from "../core/audit.ts";
import type { FeedEvent } from "../core/publish.ts";
import type { Delta } from "../state/statistics/deltas.ts";
import type { Effect, EffectOptions } from "./effects.ts";

// No transaction spans the database and storage. So a change is first recorded as an intent, then its file steps are
// done, and then it is finalised. Any replica can pick an intent up and repeat its steps with the same result.
// Intents are stored, so a later release must still be able to finish these.

/** A step that replaces a file. Paths are relative to the table's directory. */
export type Put = (
  | /** With `ifPresent`, it is skipped unless that file is there. */
  { readonly do: "write"; readonly path: string; readonly text: string; readonly ifPresent?: string }
  /**
   * A source that has gone is skipped, since clients expire files at any time. None expires a schema or a head, so
   * those are `required`: `always`, or `once` where a later step removes the source.
   */
  | { readonly do: "copy"; readonly from: string; readonly to: string; readonly required?: "always" | "once" }
) & {
  /** It need not wait for the step before it. */
  readonly together?: true;
  /** The snapshot at which readers stop, so that they do not see this file. Without it, the steps go one by one. */
  readonly behind?: string;
};

export type Step =
  | Put
  /** Put if absent. As an intent's first step, finding other bytes there aborts the intent. */
  | { readonly do: "create"; readonly path: string; readonly text: string }
  /** Only in a commit, whose steps are not stored. */
  | { readonly do: "writeLatest"; readonly path: string; readonly text: string }
  /** Writes a branch's EARLIEST after copies, where a skipped one can have left a gap. It is `lowest` if none has. */
  | { readonly do: "markEarliest"; readonly branch: string; readonly lowest: number }
  | { readonly do: "delete"; readonly paths: readonly string[] }
  | { readonly do: "deleteTree"; readonly path: string }
  | { readonly do: "makeRoot" }
  /** Records that the steps before it are done, where repeating them would undo those after it. */
  | { readonly do: "recordProgress" }
  /** Fails if the table's directory has gone during the steps before, which are then all done again. */
  | { readonly do: "checkDirectory"; readonly mark: ChangeMark };

/** What a change writes to storage as its last step, and what it found there when it was planned. */
export interface ChangeMark {
  readonly id: string;
  readonly previous: string | null;
  /** The deployment that made the change, unless it owned the warehouse. */
  readonly guest: string | null;
  /** By branch, the id of the newest snapshot when the change was planned. */
  readonly newest?: readonly (readonly [branch: string, id: number])[];
}

export interface CommitIntent {
  readonly kind: "commit";
  readonly branchId: string;
  readonly branch: string;
  readonly snapshotId: number;
  /** The exact text of the snapshot file. */
  readonly text: string;
  readonly headUuid: string | null;
  readonly recordCount: number | bigint;
  readonly fingerprint: string;
  readonly base: string;
  readonly deltas: readonly Delta[];
  readonly audit: AuditEntry;
  /** For the event feed: the table's names, and JSON. An intent of release 0.1.0 has none. */
  readonly event?: { readonly database: string; readonly name: string; readonly data: string };
}

export interface Change extends EffectOptions {
  readonly steps: readonly Step[];
  /** What the database records, in one transaction, once the steps are done. */
  readonly effects: readonly Effect[];
  readonly audit: AuditEntry | null;
  /** For the event feed, besides those that follow from the effects. */
  readonly events?: readonly FeedEvent[];
  /** Paths of empty manifest lists that the first step refers to. They are there only if the change goes ahead. */
  readonly staged?: readonly string[];
  /** Though it may delete nothing, it sets back or overwrites what the warehouse's owner relies on. */
  readonly ownerOnly?: boolean;
}

export interface ChangeIntent extends Change {
  /** Aborting a `create` removes the table. */
  readonly kind: "create" | "change";
  readonly mark?: ChangeMark;
}

export type Intent = CommitIntent | ChangeIntent;

export function isPut(step: Step): step is Put {
  return step.do === "write" || step.do === "copy";
}

/** For steps whose order matters to nobody, and of which none reads what another writes. */
export function together(steps: readonly Put[]): Put[] {
  return steps.map((step, at) => (at === 0 ? step : { ...step, together: true }));
}

const DELETED_SINGLY = 64;
const DELETED_AT_ONCE = 1_000;

function inBatches(paths: readonly string[], size: number): Step[] {
  const steps: Step[] = [];
  for (let at = 0; at < paths.length; at += size) steps.push({ do: "delete", paths: paths.slice(at, at + size) });
  return steps;
}

/** Keeps the order: exactly for a few files, and from batch to batch for many. */
export function deletions(paths: readonly string[]): Step[] {
  return inBatches(paths, paths.length <= DELETED_SINGLY ? 1 : DELETED_AT_ONCE);
}

export function deletionsInAnyOrder(paths: readonly string[]): Step[] {
  return inBatches(paths, DELETED_AT_ONCE);
}

export function deletedPaths(steps: readonly Step[]): string[] {
  return steps.flatMap((step) => (step.do === "delete" ? step.paths : []));
}

/** Java reads a hint without trimming it, so it ends in no newline. */
export function writeHint(path: string, id: number): Put & { do: "write" } {
  return { do: "write", path, text: String(id) };
}
