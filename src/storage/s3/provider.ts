import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { S3Settings, StorageSummary } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import type { StorageEnvironment } from "../environment.ts";
import { splitLocation } from "../location.ts";
import { probeStore } from "../probe.ts";
import type { Provider, RemoteStorage, Vending } from "../provider.ts";
import { STORAGE_DEADLINE_MS, type Store } from "../store.ts";
import { serverKeys } from "./identity.ts";
import { DEFAULT_VENDED_SECONDS, type Issuer } from "./issuer.ts";
import { probeFixedKeys } from "./probe-fixed-keys.ts";
import { probeKeys } from "./probe-keys.ts";
import { r2Issuer } from "./r2-issuer.ts";
import { s3Store } from "./s3-store.ts";
import { refuseUnconfinedSeaweed } from "./seaweed.ts";
import { clientOptionsOf, type Keys, type Service, serviceOf } from "./service.ts";
import { sessionCache } from "./sessions.ts";
import { stsIssuer } from "./sts-issuer.ts";

function issuerOf(settings: S3Settings, service: Service, environment: StorageEnvironment): Issuer | undefined {
  const { type, vending } = settings;
  if (vending?.type === "sts") return (type === "r2" ? r2Issuer : stsIssuer)(settings, vending, service, environment);
  if (vending?.type !== "static") return undefined;
  const keys = { accessKeyId: vending.accessKeyId, secretAccessKey: vending.secretAccessKey };
  return {
    abilities: { confinedToTable: false, revealsNames: true, guardsMetadata: false },
    durationSeconds: DEFAULT_VENDED_SECONDS,
    issue: async () => ({ keys, expiresAtMillis: environment.now() + DEFAULT_VENDED_SECONDS * 1_000 }),
  };
}

function open(settings: S3Settings, environment: StorageEnvironment): RemoteStorage {
  const deadlineMs = environment.deadlineMs ?? STORAGE_DEADLINE_MS;
  const service = serviceOf(settings);
  const store = s3Store(service, serverKeys(settings, service, environment), deadlineMs);
  const issuer = issuerOf(settings, service, environment);

  function serves(location: string): boolean {
    return service.dialect.schemes.includes(splitLocation(location).scheme);
  }

  function vendingBy({ abilities, durationSeconds, issue }: Issuer): Vending {
    const sessions = sessionCache(environment, durationSeconds);
    return {
      ...abilities,
      async vend({ caller, tableId, root, access, branches, otherLocations, forJob, hidesNames }) {
        if (!serves(root)) throw invalid(`This catalog has no storage keys for ${root}.`);
        const scope = {
          root,
          access,
          branches,
          forJob,
          hidesNames,
          otherLocations: otherLocations.filter(serves).sort(),
        };
        // With the scope in the key, a change of rights, branches or locations is never answered with older keys.
        const key = bytesToHex(sha256(utf8ToBytes(JSON.stringify([caller, tableId, scope]))));
        const { keys, expiresAtMillis, reused } = await sessions(key, () => issue(caller, scope));
        return { token: clientOptionsOf(service, keys), accessKeyId: keys.accessKeyId, expiresAtMillis, reused };
      },
    };
  }

  async function probe(location: string): Promise<void> {
    await probeStore(store, location);
    const signedWith = (keys: Keys): Store => s3Store(service, async () => keys, deadlineMs);
    async function checkRelease(): Promise<void> {
      if (settings.type === "s3" || settings.type === "minio")
        await refuseUnconfinedSeaweed(service.endpoint, deadlineMs);
    }
    if (issuer?.abilities.confinedToTable) await probeKeys({ issuer, store, signedWith, checkRelease }, location);
    if (settings.vending?.type === "static") await probeFixedKeys(signedWith(settings.vending), location);
  }

  return { store, serves, vending: issuer && vendingBy(issuer), clientOptions: clientOptionsOf(service), probe };
}

function summarize(settings: S3Settings): StorageSummary {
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

/** Amazon S3, and the stores that speak its protocol. */
export const s3Provider: Provider<S3Settings> = { open, summarize };
