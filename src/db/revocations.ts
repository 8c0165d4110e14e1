import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { memoizePer } from "./replica.ts";

// `server_state.revocations` lists the users who have lost a credential in this epoch. An entry is the user's tag and a
// stamp that each of their revocations replaces. Requests read the list in the statement that reads the epoch.

/** The revocations that a replica has noticed in an epoch, numbered from 1 in the order in which it did. */
interface Revocations {
  count: number;
  /** By tag, the number of that user's last one. */
  readonly latestOf: Map<string, number>;
  /** `server_state.revocations`, as last read. */
  text: string;
}

/** Every request reads the list, so it stays short. */
const MAX_REVOKERS = 16;
const TAG_LENGTH = 8;
const STAMP_LENGTH = 16;

export const revocationsIn = memoizePer<object, Revocations>(() => ({ count: 0, latestOf: new Map(), text: "" }));

function digest(text: string, length: number): string {
  return bytesToHex(sha256(utf8ToBytes(text))).slice(0, length);
}

/** If two users share a tag, their credentials are only checked again more often. */
export function tagOf(user: string): string {
  return digest(user, TAG_LENGTH);
}

function entriesOf(text: string): string[] {
  return text === "" ? [] : text.split(",");
}

/** Replies can arrive out of order, so any entry that differs counts as new. At worst, one counts twice. */
export function noticeRevocations(epoch: object, text: string): void {
  const revocations = revocationsIn(epoch);
  const known = entriesOf(revocations.text);
  for (const entry of entriesOf(text)) {
    if (!known.includes(entry)) revocations.latestOf.set(entry.slice(0, TAG_LENGTH), ++revocations.count);
  }
  revocations.text = text;
}

/** The list with a new stamp for the user. Undefined if there is no room for them. */
export function withRevocation(text: string, user: string, changeId: string): string | undefined {
  const tag = tagOf(user);
  const others = entriesOf(text).filter((entry) => !entry.startsWith(tag));
  return others.length < MAX_REVOKERS ? [...others, tag + digest(changeId, STAMP_LENGTH)].join() : undefined;
}
