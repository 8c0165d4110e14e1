import { displayName } from "../../access/caller.ts";
import type { CatalogContext } from "../../catalog/core/context.ts";
import { isAllowed } from "../../catalog/hive/access/check.ts";
import { changeColumns } from "../../catalog/hive/access/column-grants.ts";
import { changeAccesses, findGrants, type GrantMode } from "../../catalog/hive/access/grants.ts";
import { choose } from "../../catalog/hive/choose.ts";
import type { Grant } from "../../generated/dlf/types.ts";
import { forbidden, invalid, unsupported } from "../../paimon/errors.ts";
import { failuresOf } from "./errors.ts";
import type { Handlers, Input, Session } from "./handler.ts";
import { readAccess, readResource, writeAccess, writeResource } from "./resources.ts";
import { arnOf, numericToken, principalOf, userOf, windowOf } from "./wire-format.ts";

function opened({ CatalogId, Type }: { CatalogId?: string; Type: string }, { open }: Session): Promise<CatalogContext> {
  choose("permission type", Type, ["Hive"]);
  return open(CatalogId);
}

async function change(
  context: CatalogContext,
  how: GrantMode,
  { Principal, MetaResource, Accesses, DelegateAccesses }: Grant,
): Promise<void> {
  if (DelegateAccesses?.length) throw unsupported("Accesses cannot be delegated. Grant GRANT instead.");
  const resource = await readResource(context, MetaResource);
  const principal = principalOf(Principal.PrincipalArn);
  const accesses = Accesses.flatMap((text) => readAccess(resource, text) ?? []);
  if (accesses.length === 0 && Accesses.length > 0) {
    throw unsupported(
      "Describe comes with any other access here, and with List on the database. It cannot be held alone.",
    );
  }
  if (resource.type !== "COLUMN") return changeAccesses(context, resource, principal, how, accesses);
  const named = MetaResource.ColumnResource?.ColumnNames ?? [];
  if (named.length === 0) throw invalid("A resource of type COLUMN needs ColumnNames.");
  await changeColumns(context, resource, principal, how, accesses.length > 0 ? named : []);
}

function single(how: GrantMode): (input: Input<"GrantPermissions">, session: Session) => Promise<void> {
  return async (input, session) => change(await opened(input, session), how, input);
}

function batch(
  how: GrantMode,
): (input: Input<"BatchGrantPermissions">, session: Session) => ReturnType<Handlers["BatchGrantPermissions"]> {
  return async (input, session) => {
    const context = await opened(input, session);
    const failures = await failuresOf(input.GrantRevokeEntries, (entry) => change(context, how, entry));
    return {
      BatchGrantRevokeFailureResult: failures.map(({ item, ErrorDetail }) => ({ GrantRevokeEntry: item, ErrorDetail })),
    };
  };
}

export const permissionHandlers = {
  GrantPermissions: single("grant"),
  RevokePermissions: single("revoke"),
  UpdatePermissions: single("set"),
  BatchGrantPermissions: batch("grant"),
  BatchRevokePermissions: batch("revoke"),

  async ListPermissions(input, session) {
    const context = await opened(input, session);
    const principal = input.Principal && principalOf(input.Principal.PrincipalArn);
    const found = await findGrants(
      context,
      input.MetaResource && (await readResource(context, input.MetaResource)),
      principal ? { principal, withRoles: input.IsListUserRolePermissions } : undefined,
    );

    const grouped = new Map<string, Grant>();
    for (const one of found) {
      const MetaResource = writeResource(context, one);
      if ((input.MetaResourceType?.toUpperCase() || MetaResource.ResourceType) !== MetaResource.ResourceType) continue;
      const key = JSON.stringify([one.principal, MetaResource]);
      const Accesses = [...(grouped.get(key)?.Accesses ?? []), ...(one.expired ? [] : [writeAccess(one)])];
      grouped.set(key, {
        Principal: { PrincipalArn: arnOf(one.principal) },
        MetaResource,
        Accesses,
        DelegateAccesses: [],
      });
    }
    const start = numericToken(input) ?? 0;
    const end = start + windowOf(input).size;
    return {
      PrincipalResourcePermissionsList: [...grouped.values()].slice(start, end),
      TotalCount: grouped.size,
      NextPageToken: end < grouped.size ? String(end) : "",
    };
  },

  async CheckPermissions({ CatalogId, Principal, PrivilegeResources }, { open }) {
    const context = await open(CatalogId);
    const user = `user:${userOf(Principal.PrincipalArn)}`;
    for (const { MetaResource, Access } of PrivilegeResources) {
      const resource = await readResource(context, MetaResource);
      const question = {
        resource,
        access: readAccess(resource, Access),
        columns: MetaResource.ColumnResource?.ColumnNames,
      };
      if (await isAllowed(context, user, question)) continue;
      throw forbidden(`User ${displayName(user)} lacks ${Access} on ${JSON.stringify(MetaResource)}.`);
    }
  },
} satisfies Handlers<"permissions">;
