import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { StorageSettings, StorageSummary } from "../generated/types.ts";
import { invalid } from "../paimon/errors.ts";
import { splitLocation } from "./location.ts";
import { probeDirectory, probeStore } from "./probe.ts";
import type { StorageEnvironment } from "./s3/environment.ts";
import { issuerOf, serverKeys } from "./s3/identity.ts";
import type { Scope } from "./s3/policy.ts";
import { s3Store } from "./s3/s3-store.ts";
import { clientOptionsOf, serviceOf } from "./s3/service.ts";
import { sessionCache } from "./s3/sessions.ts";
import { STORAGE_DEADLINE_MS, StorageError, type Store } from "./store.ts";

export type { StorageEnvironment };

export interface VendRequest extends Scope {
  readonly caller: string;
  readonly tableId: string;
}

export interface Vended {
  /** Catalog options, in both Java's and Python's spelling. */
  readonly token: Record<string, string>;
  /** Not secret: it names these keys in the store's access logs. */
  readonly accessKeyId: string;
  readonly expiresAtMillis: number;
  /** False for exactly one of the requests that share these keys. */
  readonly reused: boolean;
}

export interface ObjectStorage {
  readonly store: Store;
  serves(location: string): boolean;
  /** False if engines bring their own keys. */
  readonly vends: boolean;
  /** Where clients find the store. Nothing in it is secret. */
  readonly clientOptions: Record<string, string>;
  /** Checks no access: the caller has done so. Locations that this storage does not serve are left out. */
  vend(request: VendRequest): Promise<Vended>;
  /** Tests the store and, where STS is used, that its keys work and are confined. Throws `invalid` with the cause. */
  probe(location: string): Promise<void>;
}

/** Makes no request. Throws `invalid` for settings that cannot work. Keep the result: it holds the reusable keys. */
export function objectStorage(settings: StorageSettings, environment: StorageEnvironment): ObjectStorage {
  const deadlineMs = environment.deadlineMs ?? STORAGE_DEADLINE_MS;
  const service = serviceOf(settings);
  const store = s3Store(service, serverKeys(settings, service, environment), deadlineMs);
  const issuer = issuerOf(settings, service, environment);
  const sessions = issuer && sessionCache(environment, issuer.durationSeconds);

  function serves(location: string): boolean {
    return service.dialect.schemes.includes(splitLocation(location).scheme);
  }

  async function vend({ caller, tableId, ...scope }: VendRequest): Promise<Vended> {
    if (!issuer || !sessions)
      throw invalid("This catalog hands out no storage keys. Give the engine its own, or set up vending.");
    if (!serves(scope.root)) throw invalid(`This catalog has no storage keys for ${scope.root}.`);
    const policy = issuer.policy({ ...scope, otherLocations: scope.otherLocations.filter(serves).sort() });
    // With the policy in the key, a change of rights, branches or locations is never answered with older keys.
    const key = bytesToHex(sha256(utf8ToBytes(JSON.stringify([caller, tableId, policy]))));
    const { keys, expiresAtMillis, reused } = await sessions(key, () => issuer.issue(caller, policy));
    return { token: clientOptionsOf(service, keys), accessKeyId: keys.accessKeyId, expiresAtMillis, reused };
  }

  async function probeVending(location: string): Promise<void> {
    if (!issuer || settings.vending?.type !== "sts") return;
    const root = probeDirectory(location);
    const policy = issuer.policy({ root, otherLocations: [], access: "read", branches: [] });
    const { keys } = await issuer.issue("probe", policy);
    const asReader = s3Store(service, async () => keys, deadlineMs);
    await asReader.list(root);
    try {
      await asReader.write(`${root}/file`, new Uint8Array(1));
    } catch (error) {
      if (error instanceof StorageError && error.applied === "no") return;
      throw error;
    }
    await store.deleteTree(root);
    throw invalid(
      `The storage at ${location} failed its test. Keys that STS issued for reading can write, so it ignores ` +
        "session policies and cannot keep tables apart. Turn vending off.",
    );
  }

  async function probe(location: string): Promise<void> {
    await probeStore(store, location);
    await probeVending(location).catch((error: unknown) => {
      if (!(error instanceof StorageError)) throw error;
      throw invalid(`The storage at ${location} failed its test of vending. ${error.message}`);
    });
  }

  return { store, serves, vends: issuer !== undefined, clientOptions: clientOptionsOf(service), vend, probe };
}

/** The settings without their secrets. */
export function summarizeStorage(settings: StorageSettings): StorageSummary {
  const { type, endpoint, clientEndpoint, region, pathStyle, credentials, vending } = settings;
  return {
    type,
    endpoint,
    clientEndpoint,
    region,
    pathStyle,
    credentials: credentials.type === "static" ? { type: "static", accessKeyId: credentials.accessKeyId } : credentials,
    vending: vending?.type === "static" ? { type: "static", accessKeyId: vending.accessKeyId } : vending,
  };
}
