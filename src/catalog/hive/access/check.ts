import type { Caller } from "../../../access/caller.ts";
import { bareName } from "../../../access/principal-names.ts";
import { holdsAnything, reasonOnScope, reasonToManage } from "../../../access/rights.ts";
import type { Access, PermissionResource } from "../../../generated/types.ts";
import type { CatalogContext } from "../../core/context.ts";
import { demandAdmin, lacking, mayKnowOfAbsence } from "../../core/objects/guard.ts";
import { requirePrincipal } from "../../core/principals.ts";
import { userAsLastSeen } from "../../permissions/last-seen.ts";
import { checkAccessFits, type ResolvedResource, resolveResource } from "../../permissions/resource.ts";
import { maySelectColumn, rulesOn } from "../../policies/rules.ts";
import { ANY_TABLE } from "../lookup.ts";

export interface Question {
  readonly resource: PermissionResource;
  /** Undefined asks for any access at all. */
  readonly access: Access | undefined;
  readonly columns?: readonly string[] | undefined;
}

/** Anyone may ask about themselves, and administrators about anyone. */
export async function isAllowed(context: CatalogContext, user: string, question: Question): Promise<boolean> {
  const { services } = context;
  const { resource, access } = question;
  if (user !== context.caller.user) demandAdmin(context);
  if (access) checkAccessFits(resource, access);
  await requirePrincipal(services.db, user);
  const { caller, disabled } =
    user === context.caller.user
      ? { caller: context.caller, disabled: false }
      : await userAsLastSeen(context, bareName(user));
  const need = access ?? "some access";
  const resolved = await resolveResource(context, resource, need, ANY_TABLE);
  if (!disabled && (await decide(context, caller, resolved, question))) return true;
  // To someone who may not know whether it exists, a "no" is worded as for what is missing.
  const { target } = resolved;
  if (await mayKnowOfAbsence(context, "object" in target ? target.database : undefined)) return false;
  throw lacking(context, need, target);
}

async function decide(
  { services, time }: CatalogContext,
  caller: Caller,
  resolved: ResolvedResource,
  { access, columns }: Question,
): Promise<boolean> {
  if (!access) return holdsAnything({ caller, time }, resolved.object);
  if (access === "GRANT") return reasonToManage({ caller, time }, resolved) !== undefined;
  if (!reasonOnScope({ caller, time }, resolved, access)) return false;
  return !columns || columns.every(maySelectColumn(await rulesOn(services.db, caller, resolved.object)));
}
