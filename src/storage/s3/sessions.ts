import { LRUCache } from "lru-cache";
import type { Session } from "./sts.ts";

/** Paimon's clients ask again before every file operation once less than this remains. */
const CLIENT_MARGIN_MS = 3_600_000;
const SERVER_MARGIN_MS = 60_000;
const MAX_SESSIONS = 5_000;

interface Entry {
  held?: { readonly session: Session; readonly renewAt: number; readonly usableUntil: number };
  renewal?: Promise<Session> | undefined;
}

export type SessionCache = (
  key: string,
  obtain: () => Promise<Session>,
) => Promise<Session & { readonly reused: boolean }>;

/**
 * Keeps sessions for reuse, and makes one call for all who wait on the same key. A session is renewed when three
 * quarters of its useful life are over. While that is under way or failing, the old one serves for the last quarter.
 */
export function sessionCache(now: () => number): SessionCache {
  const entries = new LRUCache<string, Entry>({ max: MAX_SESSIONS });

  async function renew(entry: Entry, obtain: () => Promise<Session>): Promise<Session> {
    const session = await obtain();
    const issuedAt = now();
    const lifeMs = session.expiresAtMillis - issuedAt;
    const usefulMs = lifeMs - (lifeMs > CLIENT_MARGIN_MS ? CLIENT_MARGIN_MS : SERVER_MARGIN_MS);
    entry.held = { session, renewAt: issuedAt + usefulMs * 0.75, usableUntil: issuedAt + usefulMs };
    return session;
  }

  return async (key, obtain) => {
    const entry = entries.get(key) ?? {};
    entries.set(key, entry);
    const { held, renewal } = entry;
    if (held && now() < (renewal ? held.usableUntil : held.renewAt)) return { ...held.session, reused: true };
    try {
      entry.renewal ??= renew(entry, obtain).finally(() => {
        entry.renewal = undefined;
      });
      return { ...(await entry.renewal), reused: renewal !== undefined };
    } catch (error) {
      // Keys that still work keep a running job alive through an outage of STS.
      if (held && now() < held.session.expiresAtMillis - SERVER_MARGIN_MS) return { ...held.session, reused: true };
      throw error;
    }
  };
}
