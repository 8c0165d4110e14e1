import { eq } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Epoch } from "../../db/epoch.ts";
import { memoizePer } from "../../db/replica.ts";
import { accessKeys } from "../../db/schema/principals.ts";
import type { AuthRequest, AuthServices } from "../auth-request.ts";
import { type Caller, loadCaller } from "../caller.ts";
import { Unauthenticated } from "../unauthenticated.ts";

/** What a signing scheme reads from a request. */
export interface Signed {
  readonly accessKeyId: string;
  /** From a header that the signature covers. NaN if that cannot be read. */
  readonly signedAt: number;
  readonly signature: string;
  /** Each signature that a holder of the secret may have made, since clients differ in the text that they sign. */
  expected(secret: string): Iterable<string> | Promise<Iterable<string>>;
  /** Absent if the scheme leaves the body unsigned, or `expected` covers it. */
  matchesBody?(body: Uint8Array): boolean;
}

export interface AccessKeyHolder {
  readonly secret: string;
  readonly caller: Caller;
}

const CLOCK_WINDOW_MINUTES = 15;

const knownKeys = memoizePer<Epoch, LRUCache<string, AccessKeyHolder>>(() => new LRUCache({ max: 2_000 }));

export async function findAccessKey(
  services: AuthServices,
  epoch: Epoch,
  id: string,
): Promise<AccessKeyHolder | undefined> {
  const known = knownKeys(epoch).get(id);
  if (known) return known;
  const [stored] = await services.db.select().from(accessKeys).where(eq(accessKeys.id, id));
  if (!stored) return undefined;
  const holder = {
    secret: await services.secrets.open(stored.secret),
    caller: { ...(await loadCaller(services, epoch, stored.principal)), trusted: stored.trusted },
  };
  knownKeys(epoch).set(id, holder);
  return holder;
}

/** The time taken depends only on the length of `expected`. */
export function equalInConstantTime(expected: string, given: string): boolean {
  let difference = expected.length ^ given.length;
  for (let at = 0; at < expected.length; at++) difference |= expected.charCodeAt(at) ^ given.charCodeAt(at);
  return difference === 0;
}

function includesInConstantTime(candidates: Iterable<string>, given: string): boolean {
  for (const candidate of candidates) if (equalInConstantTime(candidate, given)) return true;
  return false;
}

/**
 * The body is read last, so only a key's holder can make the server take one in. Nonces are not remembered: clients
 * repeat them when they retry, and Paimon's default signer has none.
 */
export async function verifySigned(
  services: AuthServices,
  epoch: Epoch,
  request: AuthRequest,
  signed: Signed,
): Promise<Caller> {
  if (Number.isNaN(signed.signedAt)) throw new Unauthenticated("malformed", "the request's date cannot be read.");
  const holder = await findAccessKey(services, epoch, signed.accessKeyId);
  // The id is not repeated: it may be the secret, put in the wrong setting.
  if (!holder) throw new Unauthenticated("unknown", "the key id is unknown or has been revoked.");

  const key = { type: "ACCESS_KEY", name: signed.accessKeyId };
  const now = services.now();
  if (Math.abs(now - signed.signedAt) > CLOCK_WINDOW_MINUTES * 60_000) {
    const distance = `more than ${CLOCK_WINDOW_MINUTES} minutes from the server's, ${new Date(now).toISOString()}`;
    throw new Unauthenticated("expired", `the request's time is ${distance}. Check the clocks.`, key);
  }
  if (!includesInConstantTime(await signed.expected(holder.secret), signed.signature)) {
    throw new Unauthenticated("mismatch", "the request was not signed with this key, or was changed on its way.", key);
  }
  if (signed.matchesBody?.(request.method === "GET" ? new Uint8Array() : await request.body()) === false) {
    throw new Unauthenticated("mismatch", "the body is not the one that was signed.", key);
  }
  return holder.caller;
}
