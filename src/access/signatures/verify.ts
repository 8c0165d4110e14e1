import { eq, getTableColumns } from "drizzle-orm";
import type { Epoch } from "../../db/epoch.ts";
import { accessKeys, principals } from "../../db/schema/principals.ts";
import type { AuthRequest, AuthServices } from "../auth-request.ts";
import { type Caller, loadCaller } from "../caller.ts";
import { knownCredentials } from "../known-credentials.ts";
import { Unauthenticated, userDisabled } from "../unauthenticated.ts";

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

interface AccessKeyHolder {
  readonly secret: string;
  readonly caller: Caller;
  readonly disabled: boolean;
}

const CLOCK_WINDOW_MINUTES = 15;

const knownKeys = knownCredentials<AccessKeyHolder>();

async function loadAccessKey(services: AuthServices, epoch: Epoch, id: string): Promise<AccessKeyHolder | undefined> {
  const [stored] = await services.db
    .select({ ...getTableColumns(accessKeys), disabled: principals.disabled })
    .from(accessKeys)
    .innerJoin(principals, eq(principals.name, accessKeys.principal))
    .where(eq(accessKeys.id, id));
  if (!stored) return undefined;
  return {
    secret: await services.secrets.open(stored.secret),
    caller: { ...(await loadCaller(services, epoch, stored.principal)), trusted: stored.trusted },
    disabled: stored.disabled,
  };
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
 * The body is read last, and counts against the key's holder only if the signature was checked without it. LAS may
 * leave its hash undeclared, and `expected` then reads it as a stranger's. Nonces are not remembered: clients
 * repeat them when they retry, and Paimon's default signer has none.
 */
export async function verifySigned(
  services: AuthServices,
  epoch: Epoch,
  request: AuthRequest,
  signed: Signed,
): Promise<Caller> {
  if (Number.isNaN(signed.signedAt)) throw new Unauthenticated("malformed", "the request's date cannot be read.");
  const id = signed.accessKeyId;
  const holder =
    knownKeys.get(epoch, id) ?? (await knownKeys.learn(epoch, id, () => loadAccessKey(services, epoch, id)));
  // The id is not repeated: it may be the secret, put in the wrong setting.
  if (!holder) throw new Unauthenticated("unknown", "the key id is unknown or has been revoked.");

  const key = { type: "ACCESS_KEY", name: id };
  const now = services.now();
  if (Math.abs(now - signed.signedAt) > CLOCK_WINDOW_MINUTES * 60_000) {
    const distance = `more than ${CLOCK_WINDOW_MINUTES} minutes from the server's, ${new Date(now).toISOString()}`;
    throw new Unauthenticated("expired", `the request's time is ${distance}. Check the clocks.`, key);
  }
  if (!includesInConstantTime(await signed.expected(holder.secret), signed.signature)) {
    throw new Unauthenticated("mismatch", "the request was not signed with this key, or was changed on its way.", key);
  }
  if (holder.disabled) throw userDisabled(holder.caller.user);
  if (
    signed.matchesBody?.(request.method === "GET" ? new Uint8Array() : await request.body(holder.caller.user)) === false
  ) {
    throw new Unauthenticated("mismatch", "the body is not the one that was signed.", key);
  }
  return holder.caller;
}
