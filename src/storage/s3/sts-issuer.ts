import type { S3Settings, StorageVending } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import type { StorageEnvironment } from "../environment.ts";
import { STORAGE_DEADLINE_MS } from "../store.ts";
import { stsEndpointOf, webIdentity } from "./identity.ts";
import { DEFAULT_VENDED_SECONDS, type Issuer, secondsFor } from "./issuer.ts";
import {
  ALIBABA_POLICY,
  awsPolicy,
  MINIO_POLICY,
  type PolicyLanguage,
  S3_COMPATIBLE_POLICY,
  S3_POLICY,
} from "./policy-languages.ts";
import { refusalBehind } from "./refusal.ts";
import { originOf, type Service } from "./service.ts";
import { sessionPolicies } from "./session-policies.ts";
import { assumeAlibabaRole, assumeRole, assumeRoleWithWebIdentity, type Session, type SessionRequest } from "./sts.ts";

const AWS_ROLE = /^arn:aws[\w-]*:iam::/;
const AWS_STS = /[/.]sts[.-]([\w.-]+\.)?(amazonaws\.com(\.cn)?|api\.aws)$/;

export function languageOf(type: S3Settings["type"], service: Service, roleArn: string, sts: string): PolicyLanguage {
  if (type === "oss") return ALIBABA_POLICY;
  if (type === "minio") return MINIO_POLICY;
  const onAws = service.endpoint.includes(".amazonaws.com") && AWS_ROLE.test(roleArn);
  if (onAws) return awsPolicy(roleArn, service.region);
  // A MinIO is often set up with the type s3.
  return AWS_STS.test(sts) ? S3_POLICY : S3_COMPATIBLE_POLICY;
}

/** AWS also limits a policy's size once packed with the session's tags, which cannot be computed beforehand. */
async function withFirstThatFits(
  [policy, next, ...rest]: readonly [string, ...string[]],
  assume: (policy: string) => Promise<Session>,
): Promise<Session> {
  try {
    return await assume(policy);
  } catch (error) {
    if (next === undefined || refusalBehind(error)?.code !== "PackedPolicyTooLarge") throw error;
    return withFirstThatFits([next, ...rest], assume);
  }
}

export function stsIssuer(
  settings: S3Settings,
  vending: Extract<StorageVending, { type: "sts" }>,
  service: Service,
  environment: StorageEnvironment,
): Issuer {
  const { type, credentials } = settings;
  const { allowBucketListing = false, durationSeconds = DEFAULT_VENDED_SECONDS, externalId } = vending;
  const roleArn = vending.roleArn ?? (credentials.type === "webIdentity" ? credentials.roleArn : undefined);
  if (roleArn === undefined && type !== "minio") throw invalid(`Vending by STS on ${type} needs a roleArn.`);
  if (credentials.type === "webIdentity" && externalId !== undefined) {
    throw invalid("STS takes no externalId together with a web identity. Remove it.");
  }
  const endpoint = originOf("vending.endpoint", vending.endpoint ?? stsEndpointOf(settings, service));
  const deadlineMs = environment.deadlineMs ?? STORAGE_DEADLINE_MS;
  const language = { ...languageOf(type, service, roleArn ?? "", endpoint), allowBucketListing };

  function assume(request: SessionRequest): Promise<Session> {
    // Straight from the identity, because AWS cuts a session to one hour if another role's session asks for it.
    if (credentials.type === "webIdentity") {
      return assumeRoleWithWebIdentity(request, webIdentity(credentials.tokenFile, environment));
    }
    return type === "oss"
      ? assumeAlibabaRole(request, credentials, environment.now)
      : assumeRole(request, credentials, service.region);
  }

  return {
    abilities: { confinedToTable: true, revealsNames: allowBucketListing, guardsMetadata: true },
    durationSeconds,
    issue: async (name, scope) =>
      withFirstThatFits(sessionPolicies(language, scope), (policy) =>
        assume({
          endpoint,
          deadlineMs,
          roleArn,
          durationSeconds: secondsFor(scope, durationSeconds),
          externalId,
          name,
          policy,
        }),
      ),
  };
}
