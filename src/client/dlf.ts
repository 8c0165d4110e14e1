import { hmac } from "@noble/hashes/hmac.js";
import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { OperationId } from "../generated/operations.ts";
import type { Auth, AuthHeaders, OutgoingRequest } from "./auth.ts";
import { formDecode, formEncode, percentEncode } from "./encoding.ts";

/** The values of Paimon's option `dlf.signing-algorithm`. */
export type DlfAlgorithm = "default" | "openapi" | "openapi-v4";

export interface DlfKey {
  accessKeyId: string;
  secretAccessKey: string;
  securityToken?: string;
  region: string;
}

export interface DlfOptions extends DlfKey {
  algorithm?: DlfAlgorithm;
  now?: () => Date;
  nonce?: () => string;
}

type Signer = (request: OutgoingRequest, key: DlfKey, time: Date, nonce: string) => AuthHeaders;

const JSON_TYPE = "application/json";
const API_VERSION = "2026-01-18";

/** DLF's name for an operation, where that is not our id with a capital. */
const ACTIONS: Partial<Record<OperationId, string>> = {
  rollbackTable: "RollbackToSnapshot",
  getLatestSnapshot: "GetTableSnapshot",
  getSnapshot: "GetVersionSnapshot",
  markPartitionsDone: "MarkDonePartitions",
  forwardBranch: "FastForwardBranch",
  deleteTag: "DropTag",
  dropSemanticView: "DeleteSemanticView",
  listPermissions: "ListPermissionAssignments",
  grantPermission: "GrantPermissionAssignment",
  revokePermission: "RevokePermissionAssignment",
  listLabelsByPath: "ListLabels",
  getLabelByPath: "GetLabel",
  upsertLabelByPath: "UpsertLabel",
  deleteLabelByPath: "DeleteLabel",
};

function base64(bytes: Uint8Array): string {
  return btoa(String.fromCharCode(...bytes));
}

function sha256Hex(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

function isoSeconds(time: Date): string {
  return time.toISOString().replace(/\.\d+Z$/, "Z");
}

function sorted(entries: Iterable<[string, string]>): [string, string][] {
  return [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
}

function headerLines(headers: AuthHeaders): string[] {
  return sorted(Object.entries(headers)).map(([name, value]) => `${name}:${value.trim()}`);
}

function queryText(query: URLSearchParams, writeValue: (value: string) => string): string {
  return sorted(query)
    .map(([name, value]) => name + writeValue(value))
    .join("&");
}

function md5Headers(body: string): AuthHeaders {
  return body ? { "content-md5": base64(md5(utf8ToBytes(body))), "content-type": JSON_TYPE } : {};
}

function scopeOf({ region }: DlfKey, time: Date): string[] {
  return [isoSeconds(time).slice(0, 10).replaceAll("-", ""), region, "DlfNext", "aliyun_v4_request"];
}

function scopedSignature({ secretAccessKey }: DlfKey, scope: string[], text: string): string {
  let mac: Uint8Array = utf8ToBytes(`aliyun_v4${secretAccessKey}`);
  for (const part of [...scope, text]) mac = hmac(sha256, mac, utf8ToBytes(part));
  return bytesToHex(mac);
}

function signDefault({ method, path, query, body }: OutgoingRequest, key: DlfKey, time: Date): AuthHeaders {
  const algorithm = "DLF4-HMAC-SHA256";
  const payload = "UNSIGNED-PAYLOAD";
  const stamp = isoSeconds(time).replaceAll(/[-:]/g, "");
  const headers = {
    ...md5Headers(body),
    "x-dlf-content-sha256": payload,
    "x-dlf-date": stamp,
    "x-dlf-version": "v1",
    ...(key.securityToken && { "x-dlf-security-token": key.securityToken }),
  };
  const parameters = queryText(query, (value) => value && `=${formEncode(value)}`);
  const canonical = [method, path, parameters, ...headerLines(headers), payload].join("\n");
  const scope = scopeOf(key, time);
  const signature = scopedSignature(key, scope, [algorithm, stamp, scope.join("/"), sha256Hex(canonical)].join("\n"));
  const credential = [key.accessKeyId, ...scope].join("/");
  return { ...headers, authorization: `${algorithm} Credential=${credential},Signature=${signature}` };
}

function acsHeaders({ securityToken }: DlfKey, nonce: string): AuthHeaders {
  return {
    "x-acs-signature-nonce": nonce,
    "x-acs-version": API_VERSION,
    ...(securityToken && { "x-acs-security-token": securityToken }),
  };
}

function signOpenApi(request: OutgoingRequest, key: DlfKey, time: Date, nonce: string): AuthHeaders {
  const date = time.toUTCString();
  const content = md5Headers(request.body);
  const acs = { ...acsHeaders(key, nonce), "x-acs-signature-method": "HMAC-SHA1", "x-acs-signature-version": "1.0" };
  const parameters = queryText(request.query, (value) => value && `=${value}`);
  const text = [
    request.method,
    JSON_TYPE,
    content["content-md5"] ?? "",
    content["content-type"] ?? "",
    date,
    ...headerLines(acs),
    formDecode(request.path) + (parameters && `?${parameters}`),
  ].join("\n");
  const signature = base64(hmac(sha1, utf8ToBytes(key.secretAccessKey), utf8ToBytes(text)));
  return { ...content, ...acs, accept: JSON_TYPE, date, authorization: `acs ${key.accessKeyId}:${signature}` };
}

function signOpenApiV4(request: OutgoingRequest, key: DlfKey, time: Date, nonce: string): AuthHeaders {
  const { operationId, method, host, path, query, body } = request;
  const algorithm = "ACS4-HMAC-SHA256";
  const payload = sha256Hex(body);
  const headers = {
    ...acsHeaders(key, nonce),
    "x-acs-action": ACTIONS[operationId] ?? operationId.charAt(0).toUpperCase() + operationId.slice(1),
    "x-acs-content-sha256": payload,
    "x-acs-date": isoSeconds(time),
    ...(body && { "content-type": JSON_TYPE }),
  };
  // The host is signed, but only fetch may set that header.
  const signed = { ...headers, host };
  const names = Object.keys(signed).sort().join(";");
  const parameters = queryText(query, (value) => `=${percentEncode(value)}`);
  const canonical = [method, path, parameters, ...headerLines(signed), "", names, payload].join("\n");
  const scope = scopeOf(key, time);
  const signature = scopedSignature(key, scope, `${algorithm}\n${sha256Hex(canonical)}`);
  const credential = [key.accessKeyId, ...scope].join("/");
  return {
    ...headers,
    authorization: `${algorithm} Credential=${credential},SignedHeaders=${names},Signature=${signature}`,
  };
}

const SIGNERS: Record<DlfAlgorithm, Signer> = {
  default: signDefault,
  openapi: signOpenApi,
  "openapi-v4": signOpenApiV4,
};

/** Signs as Paimon's Java client does with `token.provider=dlf`. Browsers forbid the Date header of `openapi`. */
export function dlf({
  algorithm = "default",
  now = () => new Date(),
  nonce = () => bytesToHex(randomBytes(16)),
  ...key
}: DlfOptions): Auth {
  return (request) => SIGNERS[algorithm](request, key, now(), nonce());
}
