import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { SignJWT } from "jose/jwt/sign";
import type { S3Settings, StorageVending } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import type { StorageEnvironment } from "../environment.ts";
import { splitLocation } from "../location.ts";
import type { Scope } from "../provider.ts";
import { DEFAULT_VENDED_SECONDS, type Issuer, secondsFor } from "./issuer.ts";
import { markersAbove } from "./policy.ts";
import type { Service } from "./service.ts";
import { tooManyLocations } from "./session-policies.ts";

/** The claims travel in a header of every request, encoded twice, where this many bytes become about 8 KB. */
const MAX_CLAIMS_BYTES = 4_096;

/**
 * R2's keys have one bucket, one level of access for all of their paths, and no exceptions. So a reader cannot write
 * consumers, and a writer is not kept from schemas and snapshots.
 */
function claimsOf({ root, otherLocations, access }: Scope): Record<string, unknown> {
  const bucket = splitLocation(root).authority;
  const locations = [root, ...otherLocations].filter((location) => splitLocation(location).authority === bucket);
  const keyOf = (location: string): string => splitLocation(location).path.slice(1);
  const reader = access === "read" || access === "readOnly";
  const paths = {
    // The slash keeps out a neighbour whose name merely begins alike.
    prefixPaths: locations.map((location) => keyOf(`${location}/`)),
    objectPaths: [...locations, ...(reader ? [] : markersAbove(locations))].map(keyOf).filter(Boolean),
  };
  const claims = { bucket, scope: reader ? "object-read-only" : "object-read-write", paths };
  if (utf8ToBytes(JSON.stringify(claims)).length > MAX_CLAIMS_BYTES) {
    throw tooManyLocations(root, `${MAX_CLAIMS_BYTES} bytes`);
  }
  return claims;
}

/** R2 has no STS. It accepts a JWT that the secret of an API token has signed, so issuing makes no request. */
export function r2Issuer(
  { credentials }: S3Settings,
  vending: Extract<StorageVending, { type: "sts" }>,
  service: Service,
  { now }: StorageEnvironment,
): Issuer {
  const unused = (["roleArn", "externalId", "endpoint"] as const).find((name) => vending[name] !== undefined);
  if (unused) throw invalid(`R2 has no STS or roles: the server signs its temporary keys. Remove vending.${unused}.`);
  if (credentials.type !== "static" || credentials.sessionToken !== undefined) {
    throw invalid("Temporary keys for R2 cannot be made from temporary ones. Give the server permanent keys.");
  }
  const { allowBucketListing = false, durationSeconds = DEFAULT_VENDED_SECONDS } = vending;
  const { host } = new URL(service.endpoint);
  const [account] = host.split(".");

  return {
    abilities: { confinedToTable: true, revealsNames: allowBucketListing, guardsMetadata: false },
    durationSeconds,
    async issue(_caller, scope) {
      const { accessKeyId } = credentials;
      const iat = Math.floor(now() / 1_000);
      const exp = iat + secondsFor(scope, durationSeconds);
      const jwt = await new SignJWT({ ...claimsOf(scope), sub: account, iss: accessKeyId, aud: host, iat, exp })
        .setProtectedHeader({ alg: "HS256", typ: "JWT" })
        .sign(utf8ToBytes(credentials.secretAccessKey));
      const secretAccessKey = bytesToHex(sha256(utf8ToBytes(jwt)));
      return { keys: { accessKeyId, secretAccessKey, sessionToken: btoa(`jwt/${jwt}`) }, expiresAtMillis: exp * 1_000 };
    },
  };
}
