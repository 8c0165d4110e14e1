import { type Auth, bearer } from "../client/auth.ts";
import { type DlfOptions, dlf } from "../client/dlf.ts";

export type Credentials = { readonly token: string } | DlfOptions;

/** The catalog under test. */
export interface Target {
  readonly uri: string;
  readonly warehouse?: string;
  readonly credentials?: Credentials;
  /** The server's name for the caller. Grants and policies are made for nobody else. */
  readonly principal?: string;
  /** How long one request may take. */
  readonly timeoutMs: number;
}

export function authOf(credentials: Credentials): Auth {
  return "token" in credentials ? bearer(credentials.token) : dlf(credentials);
}

export function secretsOf(credentials: Credentials | undefined): string[] {
  if (!credentials) return [];
  if ("token" in credentials) return [credentials.token.trim()];
  return [credentials.secretAccessKey, credentials.securityToken ?? "", credentials.accessKeyId];
}
