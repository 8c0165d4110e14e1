import type { Epoch } from "../db/epoch.ts";
import type { Replica } from "../db/replica.ts";
import type { Caller } from "./caller.ts";
import type { OidcSettings } from "./oidc-settings.ts";
import type { Secrets } from "./secrets.ts";

/** What a request offers as proof of who sent it. */
export interface AuthRequest {
  readonly method: string;
  /** As sent, without the server's base path. */
  readonly rawPath: string;
  readonly rawQuery: string;
  header(name: string): string | undefined;
  headers(): Record<string, string>;
  /** @param signer The user whose signature has been checked. Until one is known, anyone may have sent the bytes. */
  body(signer?: string): Promise<Uint8Array>;
}

export interface AuthServices extends Replica {
  /** A token of the user `admin` that cannot be revoked, and is never trusted. */
  readonly adminToken?: string | undefined;
  readonly oidc?: OidcSettings | undefined;
  readonly secrets: Secrets;
}

/** Tells who sent a request, or throws `Unauthenticated`. */
export type Authenticate = (services: AuthServices, epoch: Epoch, request: AuthRequest) => Promise<Caller>;
