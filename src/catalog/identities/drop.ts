import { and, eq } from "drizzle-orm";
import { ADMIN_ROLE, ADMIN_USER, displayName, PUBLIC_ROLE } from "../../access/caller.ts";
import { isOutsideUser, type PrincipalKind } from "../../access/principal-names.ts";
import type { Database } from "../../db/database.ts";
import { beginEpoch } from "../../db/epoch.ts";
import { objects } from "../../db/schema/objects.ts";
import { principals } from "../../db/schema/principals.ts";
import { invalid } from "../../paimon/errors.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { Context } from "../core/context.ts";
import { demandAdmin } from "../core/objects/guard.ts";
import { requirePrincipal } from "../core/principals.ts";
import { tableNarrowing } from "./narrowing.ts";
import { demandAnAdministratorLeft, findPrincipal, principalResource } from "./principals.ts";

const BUILT_IN = [ADMIN_USER, ADMIN_ROLE, PUBLIC_ROLE];

/** A role's members, and an outside user who signs in again, would go on reading without what narrowed them. */
async function demandNothingNarrows(tx: Database, kind: PrincipalKind, name: string): Promise<void> {
  const table = await tableNarrowing(tx, `${kind}:${name}`);
  if (!table) return;
  const cause = `The ${kind} ${name} is narrowed by a policy or a column grant on ${table}, which dropping it would lift.`;
  throw invalid(`${cause} Remove that first, or purge the table.`, principalResource(kind, name));
}

async function demandFitSuccessor(tx: Database, dropped: string, successor: string): Promise<void> {
  if (successor === dropped) throw invalid(`${dropped} cannot be its own successor. Name another user or role.`);
  if (successor === PUBLIC_ROLE) {
    throw invalid(`With ${PUBLIC_ROLE} as the successor, every user would own what ${dropped} owns. Name another.`);
  }
  await requirePrincipal(tx, successor);
  if ((await tx.$count(principals, and(eq(principals.name, successor), eq(principals.disabled, true)))) > 0) {
    throw invalid(`The successor ${displayName(successor)} is disabled. Enable them, or name another.`);
  }
}

/**
 * Its grants, memberships and credentials go with it, so a new principal of the same name starts with nothing.
 * @param successor Gets what it owns, in the trash too. With the role admin, nobody gains an access.
 */
export async function dropPrincipal(
  context: Context,
  kind: PrincipalKind,
  name: string,
  successor = ADMIN_ROLE,
): Promise<void> {
  demandAdmin(context);
  const principal = `${kind}:${name}`;
  const resource = principalResource(kind, name);
  if (BUILT_IN.includes(principal)) throw invalid(`The ${kind} ${name} is built in and cannot be dropped.`, resource);
  await context.services.db.transaction(async (tx) => {
    await beginEpoch(tx);
    const { disabled } = await findPrincipal(tx, kind, name, "update");
    if (disabled && isOutsideUser(name)) {
      const cause = `User ${name} is disabled, and dropping them would let them sign in again.`;
      throw invalid(`${cause} Keep them, or remove them at the identity provider and enable them first.`, resource);
    }
    if (kind === "role" || isOutsideUser(name)) await demandNothingNarrows(tx, kind, name);
    await demandFitSuccessor(tx, principal, successor);
    const objectsPassedOn = await tx.$count(objects, eq(objects.owner, principal));
    await tx.update(objects).set({ owner: successor }).where(eq(objects.owner, principal));
    await tx.delete(principals).where(eq(principals.name, principal));
    await demandAnAdministratorLeft(tx, name);
    await audit(tx, auditEntry(context, resource, { objectsPassedOn, successor }));
  });
}
