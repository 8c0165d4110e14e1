import type { Scope, Vending } from "../provider.ts";
import type { Session } from "./sts.ts";

/** Clients use keys only until their last hour begins, so this gives them two. */
export const DEFAULT_VENDED_SECONDS = 3 * 3_600;

/** Clients renew them every quarter of an hour. With less than an hour, they would ask before every file operation. */
const JOB_SECONDS = 75 * 60;

export function secondsFor({ forJob }: Scope, configured: number): number {
  return forJob ? Math.min(configured, JOB_SECONDS) : configured;
}

/** A source of keys for engines. The server's own keys are never handed out. */
export interface Issuer {
  readonly abilities: Omit<Vending, "vend">;
  readonly durationSeconds: number;
  issue(caller: string, scope: Scope): Promise<Session>;
}
