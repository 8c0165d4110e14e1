import { bareName } from "../../access/principal-names.ts";
import type { Context } from "../../catalog/core/context.ts";
import type { Window } from "../../catalog/hive/browse.ts";
import { recordFinishedTask } from "../../catalog/hive/tasks.ts";
import type { ObjectRow } from "../../db/schema/objects.ts";
import { invalid } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";
import { LIMITS } from "../../paimon/limits.ts";
import { ACCOUNT_ID, literally } from "../vendors/input.ts";

// How DLF writes times, pages, patterns and principals.

export function seconds(milliseconds: number): number {
  return Math.floor(milliseconds / 1000);
}

interface Stamps {
  OwnerName: string;
  OwnerType: string;
  CreatedBy: string;
  CreateTime: number;
  UpdateTime: number;
}

export function stamps({ owner, createdBy, createdAt, updatedAt }: ObjectRow): Stamps {
  return {
    OwnerName: bareName(owner),
    OwnerType: owner.startsWith("role:") ? "ROLE" : "USER",
    CreatedBy: createdBy,
    CreateTime: seconds(createdAt),
    UpdateTime: seconds(updatedAt),
  };
}

/** Hive keeps names in lower case. */
export function newName(name: string | undefined, what: string): string {
  if (name && /^\w{1,128}$/.test(name)) return name.toLowerCase();
  throw invalid(`The ${what} name ${quote(name ?? "")} must be 1 to 128 ASCII letters, digits or _.`);
}

export interface Paging {
  readonly PageSize?: number | undefined;
  readonly NextPageToken?: string | undefined;
}

/** In Hive's patterns `*` and `.*` stand for anything and `.` for one character, and `|` separates alternatives. */
export function likePatterns(pattern: string | undefined): string[] | undefined {
  if (!pattern) return undefined;
  const alternatives = pattern.split("|", LIMITS.patternAlternatives + 1);
  if (alternatives.length > LIMITS.patternAlternatives) {
    throw invalid(`The pattern has more alternatives than the limit of ${LIMITS.patternAlternatives}. Split it.`);
  }
  return alternatives.map((one) => literally(one.trim()).replaceAll(/\.?\*/g, "%").replaceAll(".", "_"));
}

export function windowOf({ PageSize = 0, NextPageToken }: Paging, pattern?: string): Window {
  const size = PageSize > 0 ? Math.min(PageSize, LIMITS.pageSize) : LIMITS.pageSize;
  return { size, after: NextPageToken || undefined, like: likePatterns(pattern) };
}

/** Clients need the empty token that ends a list. */
export function tokenAfter(paging: Paging, keys: readonly string[]): string {
  return keys[windowOf(paging).size - 1] ?? "";
}

/** For a list whose tokens are numbers. */
export function numericToken({ NextPageToken }: Paging): number | undefined {
  if (!NextPageToken) return undefined;
  if (/^\d{1,15}$/.test(NextPageToken)) return Number(NextPageToken);
  throw invalid("The page marker is not one that this list gave out.");
}

/** All work is done within the request. A client that asked for it to run asynchronously gets a finished task to poll. */
export async function task(context: Context, isAsync: boolean | undefined): Promise<{ TaskId?: string }> {
  return isAsync ? { TaskId: await recordFinishedTask(context) } : {};
}

/** An account's root ARN means the user admin. RAM roles and DLF roles both map to roles. A bare name is a user's. */
export function principalOf(arn: string): string {
  if (/^acs:ram::\d*:root$/.test(arn)) return "user:admin";
  const [, kind, name] = /^acs:(?:ram|dlf)::\d*:(user|role)\/(.+)$/s.exec(arn) ?? [];
  if (kind) return `${kind}:${name}`;
  if (arn.startsWith("acs:"))
    throw invalid(`${quote(arn)} is not of the form acs:ram::ID:user/NAME or acs:dlf::ID:role/NAME.`);
  return `user:${arn}`;
}

export function userOf(arn: string): string {
  const principal = principalOf(arn);
  if (!principal.startsWith("user:")) throw invalid(`${quote(arn)} is a role. Name a user.`);
  return bareName(principal);
}

export function arnOf(principal: string): string {
  const name = bareName(principal);
  return principal.startsWith("role:") ? `acs:dlf::${ACCOUNT_ID}:role/${name}` : `acs:ram::${ACCOUNT_ID}:user/${name}`;
}
