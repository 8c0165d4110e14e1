import { orReason } from "../../core/failures.ts";
import { MoveNote } from "../move-note.ts";
import type { Destination } from "./destination.ts";
import type { Move } from "./plan.ts";

async function clearDestination({ target, to, isFollowing }: Move): Promise<string[]> {
  const note = new MoveNote(target, to);
  const onward = await orReason(async () => {
    // The catalog may have moved again since, and this database must then follow that too.
    const next = isFollowing ? await note.destination() : undefined;
    if (next === undefined) await note.remove();
    return next;
  });
  if (onward instanceof Error)
    return [`If ${note.location} exists, delete it: it is the note of an earlier move. ${onward.message}`];
  return onward === undefined ? [] : [note.explain(onward)];
}

async function markSource({ context, from, to, source, isOurs }: Move): Promise<string[]> {
  // A source that is missing may be an empty mount point, where nothing is ever written.
  if (!isOurs || source === "missing") return [];
  const failure = await orReason(() => new MoveNote(context, from).write(to));
  if (!failure) return [];
  return [
    `No note of this move could be left in ${from}, so an earlier backup would serve its old files without a ` +
      `warning. Take a new backup now. ${failure.message}`,
  ];
}

/** Runs after the switch, which a failure here does not undo. Returns what the administrator must be told. */
export async function updateMoveNotes(move: Move, { identity }: Destination): Promise<string[]> {
  // The same files under another name are as current as they were.
  if (identity === "same") return [];
  return [...(await clearDestination(move)), ...(await markSource(move))];
}
