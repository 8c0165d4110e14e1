import { and, eq } from "drizzle-orm";
import { isAnyOf } from "../db/lists.ts";
import type { Replica } from "../db/replica.ts";
import { grants, policies } from "../db/schema/grants.ts";
import { principals } from "../db/schema/principals.ts";
import { messageOf } from "../paimon/errors.ts";
import { displayName } from "./caller.ts";
import type { OidcSettings } from "./oidc-settings.ts";
import { Unauthenticated } from "./unauthenticated.ts";

/** Bounds on the groups that give no role. */
const MAX_UNMAPPED = 100;
const MAX_LENGTH = 256;
/** Groups that have not changed are stored again this rarely. */
const REFRESH_MS = 60 * 60_000;

/**
 * For a user whose groups are unknown, who would otherwise read without the rules of their groups' roles. Expired
 * column grants count, and so do tables in the trash, whose return begins no epoch.
 */
export async function demandNoRuleIsShed({ db }: Replica, settings: OidcSettings, user: string): Promise<void> {
  const mapped = settings.roles.map(({ role }) => `role:${role}`);
  if (mapped.length === 0) return;
  const withPolicy = db.select({ role: policies.principal }).from(policies).where(isAnyOf(policies.principal, mapped));
  const withColumns = db
    .select({ role: grants.principal })
    .from(grants)
    .where(and(isAnyOf(grants.principal, mapped), eq(grants.scope, "columns")));
  if ((await withPolicy.unionAll(withColumns).limit(1)).length === 0) return;
  throw new Unauthenticated(
    "malformed",
    "the JWT does not list the user's groups, and a role in --oidc-roles carries a row filter, mask or column grant. " +
      `Set the identity provider to send the claim ${settings.groupsClaim} in full, even if the list is empty, or ` +
      "name the right claim with --oidc-groups-claim.",
    { type: "USER", name: displayName(user) },
  );
}

function toStored(names: readonly string[], { roles }: OidcSettings): string {
  const distinct = [...new Set(names)].sort();
  const mapped = new Set(roles.map(({ group }) => group));
  const others = distinct.filter((name) => !mapped.has(name) && name.length <= MAX_LENGTH).slice(0, MAX_UNMAPPED);
  return JSON.stringify([...distinct.filter((name) => mapped.has(name)), ...others].sort());
}

/**
 * They are only shown, and give no access. So no epoch begins, and a failure does not fail the request.
 * @param last The user's row, unless this request has created it.
 */
export async function recordGroups(
  replica: Replica,
  settings: OidcSettings,
  user: string,
  names: readonly string[],
  last: typeof principals.$inferSelect | undefined,
): Promise<void> {
  const [groups, now] = [toStored(names, settings), replica.now()];
  if (last?.groups === groups && last.groupsSeenAt !== null && now - last.groupsSeenAt < REFRESH_MS) return;
  try {
    await replica.db.update(principals).set({ groups, groupsSeenAt: now }).where(eq(principals.name, user));
  } catch (error) {
    replica.log.warn({ user, error: messageOf(error) }, "could not store a user's groups");
  }
}
