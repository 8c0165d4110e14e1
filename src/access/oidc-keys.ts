import { createLocalJWKSet, errors, type JSONWebKeySet, type JWTVerifyGetKey } from "jose";
import { perProcess, type Replica } from "../db/replica.ts";
import { type CatalogError, messageOf, unavailable } from "../paimon/errors.ts";
import { isSafeToFetch } from "./oidc-settings.ts";

/** How long a key that the provider has withdrawn can go on being accepted. */
const FRESH_MS = 10 * 60_000;
/** How long known keys serve while the provider is down. */
const USABLE_MS = 60 * 60_000;
/** Between fetches, however many requests name an unknown key. */
const PAUSE_MS = 5_000;
const DEADLINE_MS = 4_000;
const MAX_BYTES = 2 ** 20;
/** Waiting requests count towards the server's limit, which a silent provider must not use up. */
const MAX_WAITING = 256;

async function fetchJson<Document>(address: string, signal: AbortSignal): Promise<Document> {
  const response = await fetch(address, { signal, redirect: "manual", headers: { accept: "application/json" } });
  if (response.status !== 200) {
    await response.body?.cancel();
    throw new Error(`${address} answered ${response.status}`);
  }
  let length = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      length += chunk.length;
      if (length > MAX_BYTES) throw new Error(`${address} answered with more than ${MAX_BYTES} bytes`);
      controller.enqueue(chunk);
    },
  });
  return JSON.parse(await new Response(response.body?.pipeThrough(bounded)).text());
}

async function discoverKeys(issuer: string): Promise<JWTVerifyGetKey> {
  const signal = AbortSignal.timeout(DEADLINE_MS);
  const address = `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`;
  const found = await fetchJson<{ issuer?: unknown; jwks_uri?: unknown }>(address, signal);
  if (found.issuer !== issuer) throw new Error(`${address} names the issuer ${found.issuer}, not ${issuer}`);
  if (typeof found.jwks_uri !== "string" || !isSafeToFetch(found.jwks_uri)) {
    throw new Error(`${address} names no https jwks_uri`);
  }
  return createLocalJWKSet(await fetchJson<JSONWebKeySet>(found.jwks_uri, signal));
}

function providerDown(): CatalogError {
  return unavailable("The identity provider's keys cannot be fetched. Try again, or see the server's log.");
}

interface Learned {
  known?: { readonly find: JWTVerifyGetKey; readonly at: number };
  /** When the last fetch that has ended began. */
  triedAt?: number;
  failing: boolean;
}

const learnedByIssuer = perProcess(() => new Map<string, Learned>());

/** Not jose's remote set, which asks a failing provider again on every request and keeps no keys through an outage. */
export function providerKeys(replica: Replica, issuer: string): JWTVerifyGetKey {
  const learned: Learned = learnedByIssuer(replica).get(issuer) ?? { failing: false };
  learnedByIssuer(replica).set(issuer, learned);
  let underWay: Promise<void> | undefined;
  let waiting = 0;

  async function load(): Promise<void> {
    const began = replica.now();
    try {
      learned.known = { find: await discoverKeys(issuer), at: replica.now() };
      learned.failing = false;
    } catch (error) {
      learned.failing = true;
      const cause = error instanceof Error && error.cause ? `: ${messageOf(error.cause)}` : "";
      replica.log.warn({ issuer, error: messageOf(error) + cause }, "could not fetch the identity provider's keys");
    }
    learned.triedAt = began;
    underWay = undefined;
  }

  function refresh(): Promise<void> | undefined {
    const due = learned.triedAt === undefined || Math.abs(replica.now() - learned.triedAt) >= PAUSE_MS;
    if (due && !underWay) {
      underWay = load();
      replica.keepAlive?.(underWay);
    }
    return underWay;
  }

  async function awaitRefresh(): Promise<void> {
    if (waiting >= MAX_WAITING) throw providerDown();
    waiting++;
    await refresh();
    waiting--;
  }

  function keysYoungerThan(age: number): JWTVerifyGetKey | undefined {
    const { known } = learned;
    return known && replica.now() - known.at < age ? known.find : undefined;
  }

  function usableKeys(): JWTVerifyGetKey {
    const find = keysYoungerThan(USABLE_MS);
    if (!find) throw providerDown();
    return find;
  }

  return async (header, token) => {
    if (!keysYoungerThan(FRESH_MS)) {
      if (learned.failing && keysYoungerThan(USABLE_MS)) void refresh();
      else await awaitRefresh();
    }
    try {
      return await usableKeys()(header, token);
    } catch (error) {
      if (!(error instanceof errors.JWKSNoMatchingKey)) throw error;
      await awaitRefresh();
      if (learned.failing) throw providerDown();
      return usableKeys()(header, token);
    }
  };
}
