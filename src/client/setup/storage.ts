import type { Secret, StorageEntry } from "../../generated/setup/types.ts";
import type { StorageSummary } from "../../generated/types.ts";
import { byCodeUnits } from "./values.ts";

function typeFirst<Part extends { type: string }>(part: Part): Part {
  const sorted = Object.entries(part).sort(([a], [b]) => byCodeUnits(a, b));
  return { ...{ type: part.type }, ...Object.fromEntries(sorted), ...part };
}

/** @param secret Gives the reference for a secret, by the end of its variable's name. */
export function storageEntry(storage: StorageSummary, secret: (name: string) => Secret): StorageEntry {
  if (storage.type === "hdfs") {
    const { type, cluster, endpoints, credentials } = storage;
    const { type: how, user = "" } = credentials;
    const common = { type, cluster, endpoints };
    if (how === "simple") return { ...common, credentials: { type: how, user } };
    if (how === "basic") return { ...common, credentials: { type: how, user, password: secret("PASSWORD") } };
    return { ...common, credentials: { type: how, token: secret("TOKEN") } };
  }
  const { type, endpoint, clientEndpoint, region, pathStyle, credentials, vending } = storage;
  return {
    type,
    endpoint,
    clientEndpoint,
    region,
    pathStyle,
    credentials:
      credentials.type === "static"
        ? { ...credentials, secretAccessKey: secret("SECRET_ACCESS_KEY") }
        : typeFirst(credentials),
    vending:
      vending?.type === "static"
        ? { ...vending, secretAccessKey: secret("VENDED_SECRET_ACCESS_KEY") }
        : vending && typeFirst(vending),
  };
}
