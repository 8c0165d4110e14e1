import { and, eq, gt, ilike, inArray, or, type SQL, sql } from "drizzle-orm";
import { PUBLIC_ROLE } from "../../../access/caller.ts";
import type { PrincipalKind } from "../../../access/principal-names.ts";
import type { Database } from "../../../db/database.ts";
import { beginEpoch } from "../../../db/epoch.ts";
import { startsWith } from "../../../db/paging.ts";
import { roleDescriptions } from "../../../db/schema/hive.ts";
import { memberships, principals } from "../../../db/schema/principals.ts";
import { invalid } from "../../../paimon/errors.ts";
import { parseStored, stringifyJson } from "../../../paimon/json.ts";
import { audit, auditEntry } from "../../core/audit.ts";
import type { Context } from "../../core/context.ts";
import { demandAdmin, demandPrivilege } from "../../core/objects/guard.ts";
import { requirePrincipals } from "../../core/principals.ts";
import {
  createPrincipal,
  demandAnAdministratorLeft,
  findPrincipal,
  principalResource,
} from "../../identities/principals.ts";
import type { Slice, Window } from "../browse.ts";

export interface RoleDescription {
  readonly displayName?: string | undefined;
  readonly description?: string | undefined;
}

export interface Described extends RoleDescription {
  /** `user:NAME` or `role:NAME`. */
  readonly principal: string;
  readonly createdAt: number;
  readonly updatedAt: number;
}

/** One principal alone, or those that a membership ties to another: a role's members, or a user's roles. */
type Among = { readonly only: string } | { readonly tiedTo: string };

export async function browsePrincipals(
  context: Context,
  kind: PrincipalKind,
  window: Window,
  among?: Among,
): Promise<Slice<Described>> {
  demandPrivilege(context, "AUDIT");
  const { db } = context.services;
  let narrowed: SQL | undefined;
  if (among) {
    await requirePrincipals(db, ["only" in among ? among.only : among.tiedTo]);
    const [own, other] =
      kind === "role" ? [memberships.role, memberships.member] : [memberships.member, memberships.role];
    narrowed =
      "only" in among
        ? eq(principals.name, among.only)
        : inArray(principals.name, db.select({ own }).from(memberships).where(eq(other, among.tiedTo)));
  }
  const like = or(...(window.like ?? []).map((pattern) => ilike(principals.name, `${kind}:${pattern}`)));
  const where = and(startsWith(principals.name, `${kind}:`), narrowed, like);
  const rows = await db
    .select()
    .from(principals)
    .leftJoin(roleDescriptions, eq(roleDescriptions.role, principals.name))
    .where(and(where, gt(principals.name, window.after ?? "")))
    .orderBy(principals.name)
    .limit(window.size)
    .offset(window.skip ?? 0);
  const items = rows.map(({ principals: { name, createdAt }, role_descriptions: described }) => ({
    ...parseStored<RoleDescription>(described?.content ?? "{}"),
    principal: name,
    createdAt,
    updatedAt: described?.updatedAt ?? createdAt,
  }));
  return { items, total: async () => db.$count(principals, where) };
}

async function store(context: Context, tx: Database, name: string, description: RoleDescription): Promise<void> {
  const set = { content: stringifyJson(description), updatedAt: context.time };
  await tx
    .insert(roleDescriptions)
    .values({ role: `role:${name}`, ...set })
    .onConflictDoUpdate({ target: roleDescriptions.role, set });
}

export async function createDescribedRole(context: Context, name: string, description: RoleDescription): Promise<void> {
  await createPrincipal(context, "role", name, { alongside: (tx) => store(context, tx, name, description) });
}

export async function describeRole(context: Context, name: string, description: RoleDescription): Promise<void> {
  demandAdmin(context);
  await context.services.db.transaction(async (tx) => {
    await findPrincipal(tx, "role", name, "no key update");
    await store(context, tx, name, description);
    await audit(tx, auditEntry(context, principalResource("role", name)));
  });
}

/** Applies to every pair of a role and a user, atomically. `set` also removes the roles' other members. */
export async function changeMemberships(
  context: Context,
  how: "add" | "remove" | "set",
  roleNames: readonly string[],
  userNames: readonly string[],
): Promise<void> {
  demandAdmin(context);
  const roles = roleNames.map((name) => `role:${name}`);
  const users = userNames.map((name) => `user:${name}`);
  if (roles.includes(PUBLIC_ROLE)) throw invalid("Every user holds the role public, always.");
  await context.services.db.transaction(async (tx) => {
    await beginEpoch(tx);
    await requirePrincipals(tx, [...roles, ...users]);
    const named = how === "set" ? undefined : inArray(memberships.member, users);
    const removed = await tx
      .delete(memberships)
      .where(and(inArray(memberships.role, roles), named))
      .returning();
    if (how !== "remove") {
      const list = (names: string[]): SQL => sql`json_array_elements_text(${JSON.stringify(names)}::text::json)`;
      await tx
        .insert(memberships)
        .select(sql`select distinct role, member from ${list(roles)} as role, ${list(users)} as member`);
    }
    await demandAnAdministratorLeft(tx, removed[0]?.member.slice("user:".length) ?? "");
    await audit(tx, auditEntry(context, principalResource("role", roleNames.join(", ")), { [how]: userNames }));
  });
}
