import { FILE_LIMITS, type FileKind, type FileLimit, kindAt } from "./file-limits.ts";
import { readWhenRoom } from "./read-room.ts";
import { FileTooLarge, type Store } from "./store.ts";

/** Stands for a file's content. It is not JSON, a number or an id, so whatever reads it finds the file damaged. */
export const OVERSIZED = "(a file that was too large to read)";

function orTooLarge(error: unknown): FileTooLarge {
  if (error instanceof FileTooLarge) return error;
  throw error;
}

/** Like `readFile`, but in place of a file that must wait for room it gives what `readLarge` needs. */
export async function readIfUsual(
  store: Store,
  location: string,
  kind: FileKind,
): Promise<Uint8Array | FileTooLarge | undefined> {
  const { most, usual }: FileLimit = FILE_LIMITS[kind];
  const found = await store.read(location, usual ?? most).catch(orTooLarge);
  return found instanceof FileTooLarge && usual === undefined ? new TextEncoder().encode(OVERSIZED) : found;
}

export async function readLarge(store: Store, kind: FileKind, refusal: FileTooLarge): Promise<Uint8Array | undefined> {
  const { location, size, limit } = refusal;
  const { most } = FILE_LIMITS[kind];
  if (size > most) throw new FileTooLarge(location, most, size);
  // A reply may not state its length, and a file may grow. Doubling keeps the tries few.
  const next = Math.min(most, Math.max(size, 2 * limit));
  const found = await readWhenRoom(store, location, next).catch(orTooLarge);
  return found instanceof FileTooLarge ? readLarge(store, kind, found) : found;
}

/**
 * Reads a whole file within the limits of its kind. Undefined if there is none. One that is too large is never taken as
 * absent: it reads as `OVERSIZED` if it cannot be valid, and otherwise this throws `FileTooLarge`.
 */
export async function readFile(store: Store, location: string, kind: FileKind): Promise<Uint8Array | undefined> {
  const found = await readIfUsual(store, location, kind);
  return found instanceof FileTooLarge ? readLarge(store, kind, found) : found;
}

/** The same for a file of a table, whose path tells its kind. */
export function readTableFile(table: { store: Store; root: string }, path: string): Promise<Uint8Array | undefined> {
  return readFile(table.store, `${table.root}/${path}`, kindAt(path));
}
