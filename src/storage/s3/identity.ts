/** Whose keys sign: the server's own, and those that it hands to engines. */
import type { StorageSettings } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { STORAGE_DEADLINE_MS } from "../store.ts";
import type { StorageEnvironment } from "./environment.ts";
import {
  ALIBABA_POLICY,
  awsPolicy,
  MINIO_POLICY,
  type PolicyLanguage,
  S3_POLICY,
  type Scope,
  sessionPolicy,
} from "./policy.ts";
import { type Keys, originOf, type Service } from "./service.ts";
import { sessionCache } from "./sessions.ts";
import { assumeAlibabaRole, assumeRole, assumeRoleWithWebIdentity, type Session, type SessionRequest } from "./sts.ts";

/** Clients use keys only until their last hour begins, so this gives them two. */
const DEFAULT_VENDED_SECONDS = 3 * 3_600;
/** The longest session that every role allows. */
const SERVER_SECONDS = 3_600;
const JWT = /^[\w-]+\.[\w-]+\.[\w-]+$/;
const AWS_ROLE = /^arn:aws[\w-]*:iam::/;
const AWS_STS = /[/.]sts[.-]([\w.-]+\.)?(amazonaws\.com(\.cn)?|api\.aws)$/;

export interface Issuer {
  readonly durationSeconds: number;
  /** Empty for static keys, which nothing narrows. */
  policy(scope: Scope): string;
  issue(caller: string, policy: string): Promise<Session>;
}

function webIdentity(tokenFile: string, environment: StorageEnvironment): () => Promise<string> {
  const { readTokenFile } = environment;
  if (!readTokenFile) throw invalid("This runtime has no files, so it cannot use a web identity. Use static keys.");
  return async () => {
    const content = await readTokenFile(tokenFile).catch((cause: unknown) => {
      throw new Error("the web identity file cannot be read; check its path and mode", { cause });
    });
    // A mistaken path must not send some other file of the server to STS.
    if (!JWT.test(content.trim())) throw new Error("the web identity file does not hold a JWT; check its path");
    return content.trim();
  };
}

function stsEndpointOf({ credentials }: StorageSettings, service: Service): string {
  const given = credentials.type === "webIdentity" ? credentials.stsEndpoint : undefined;
  return originOf("stsEndpoint", given ?? service.stsEndpoint);
}

export function serverKeys(
  settings: StorageSettings,
  service: Service,
  environment: StorageEnvironment,
): () => Promise<Keys> {
  const { credentials } = settings;
  if (credentials.type === "static") {
    const { accessKeyId, secretAccessKey, sessionToken } = credentials;
    // These two go into headers, and the error for a bad header would quote it.
    if (!/^[!-~]+$/.test(`${accessKeyId}${sessionToken ?? ""}`)) {
      throw invalid("The storage keys contain a space, a line break or a character that is not ASCII.");
    }
    return async () => ({ accessKeyId, secretAccessKey, sessionToken });
  }
  if (settings.type === "oss" || settings.type === "r2") {
    throw invalid(`Storage of type ${settings.type} cannot use a web identity. Use static keys.`);
  }
  const identity = webIdentity(credentials.tokenFile, environment);
  const request: SessionRequest = {
    endpoint: stsEndpointOf(settings, service),
    // This happens inside a call to the store, and must leave that call some of its time.
    deadlineMs: (environment.deadlineMs ?? STORAGE_DEADLINE_MS) / 2,
    roleArn: credentials.roleArn,
    name: "server",
    durationSeconds: SERVER_SECONDS,
  };
  const sessions = sessionCache(environment, SERVER_SECONDS);
  return async () => (await sessions("server", () => assumeRoleWithWebIdentity(request, identity))).keys;
}

function languageOf(settings: StorageSettings, service: Service, roleArn: string, sts: string): PolicyLanguage {
  if (settings.type === "oss") return ALIBABA_POLICY;
  if (settings.type === "minio") return MINIO_POLICY;
  const onAws = service.endpoint.includes(".amazonaws.com") && AWS_ROLE.test(roleArn);
  if (onAws) return awsPolicy(roleArn, service.region);
  // A MinIO is often set up with the type s3.
  return AWS_STS.test(sts) ? S3_POLICY : MINIO_POLICY;
}

/** Undefined if the catalog hands out no keys. The server's own keys are never handed out. */
export function issuerOf(
  settings: StorageSettings,
  service: Service,
  environment: StorageEnvironment,
): Issuer | undefined {
  const { type, credentials, vending } = settings;
  if (vending === undefined || vending.type === "none") return undefined;
  if (vending.type === "static") {
    const keys = { accessKeyId: vending.accessKeyId, secretAccessKey: vending.secretAccessKey };
    return {
      durationSeconds: DEFAULT_VENDED_SECONDS,
      policy: () => "",
      issue: async () => ({ keys, expiresAtMillis: environment.now() + DEFAULT_VENDED_SECONDS * 1_000 }),
    };
  }

  if (type === "r2") throw invalid("R2 has no STS. Give the engines their own keys, or opt in to static vending.");
  const roleArn = vending.roleArn ?? (credentials.type === "webIdentity" ? credentials.roleArn : undefined);
  if (roleArn === undefined && type !== "minio") throw invalid(`Vending by STS on ${type} needs a roleArn.`);
  if (credentials.type === "webIdentity" && vending.externalId !== undefined) {
    throw invalid("STS takes no externalId together with a web identity. Remove it.");
  }
  const common = {
    endpoint: originOf("vending.endpoint", vending.endpoint ?? stsEndpointOf(settings, service)),
    deadlineMs: environment.deadlineMs ?? STORAGE_DEADLINE_MS,
    roleArn,
    durationSeconds: vending.durationSeconds ?? DEFAULT_VENDED_SECONDS,
    externalId: vending.externalId,
  };
  const language = {
    ...languageOf(settings, service, roleArn ?? "", common.endpoint),
    allowBucketListing: vending.allowBucketListing,
  };
  return {
    durationSeconds: common.durationSeconds,
    policy: (scope) => sessionPolicy(language, scope),
    issue: (caller, policy) => {
      const request = { ...common, name: caller, policy };
      // Straight from the identity, because AWS cuts a session to one hour if another role's session asks for it.
      if (credentials.type === "webIdentity") {
        return assumeRoleWithWebIdentity(request, webIdentity(credentials.tokenFile, environment));
      }
      return type === "oss"
        ? assumeAlibabaRole(request, credentials, environment.now)
        : assumeRole(request, credentials, service.region);
    },
  };
}
