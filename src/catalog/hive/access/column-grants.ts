import { isLive } from "../../../access/rights.ts";
import type { PermissionResource } from "../../../generated/types.ts";
import { invalid, unsupported } from "../../../paimon/errors.ts";
import { parseStored, stringifyJson } from "../../../paimon/json.ts";
import { changeTable, type Transaction } from "../../changes/change.ts";
import type { CatalogContext } from "../../core/context.ts";
import { editGrant, type GrantTerms, openColumnsOf } from "../../permissions/grants.ts";
import { resolveToManage } from "../../permissions/resource.ts";
import { attachPolicy } from "../../policies/attach.ts";
import { branchSchemas } from "../../state/policies/branch-schemas.ts";
import { checkColumnsExist, readColumns } from "../../state/policies/column-limits.ts";
import { ANY_TABLE } from "../lookup.ts";
import type { GrantMode } from "./grants.ts";
import { otherAccess } from "./other-access.ts";

function allowedBy({ columns }: GrantTerms, principal: string): readonly string[] {
  const { excludes, names } = readColumns(parseStored(columns ?? "{}"));
  if (!excludes) return names;
  throw unsupported(`The grant to ${principal} lists the columns that it hides. Replace it with UpdatePermissions.`);
}

function allowing(names: readonly string[], expiresAt: number | null): GrantTerms {
  return { columns: stringifyJson({ columnNames: [...new Set(names)] }), expiresAt };
}

/**
 * A principal has one column grant on a table. This adds columns to it, removes them, or replaces its list, and keeps
 * its expiry. The table is held, so that no rename comes between reading the list and writing it.
 */
export async function changeColumns(
  context: CatalogContext,
  resource: PermissionResource,
  principal: string,
  how: GrantMode,
  named: readonly string[],
): Promise<void> {
  const resolved = await resolveToManage(context, resource, ANY_TABLE);
  const state = await openColumnsOf(context, resolved, ANY_TABLE);
  const key = { principal, access: "SELECT" } as const;

  const add: Transaction = (tx) =>
    editGrant(context, tx, resolved, key, (present) => {
      // The columns of an expired grant do not come back with the new ones.
      const live = present && isLive(present, context.time) ? present : undefined;
      const kept = live && how === "grant" ? allowedBy(live, principal) : [];
      return allowing([...kept, ...named], live?.expiresAt ?? null);
    });

  const remove: Transaction = (tx) =>
    editGrant(context, tx, resolved, key, async (present) => {
      if (!present) return undefined;
      const before = how === "set" ? [] : allowedBy(present, principal);
      const unlisted = named.filter((name) => !before.includes(name));
      // A column that was meant may have been renamed, and would stay granted.
      checkColumnsExist({ excludes: false, names: unlisted }, await branchSchemas(tx, state.table.id));
      const kept = before.filter((name) => !named.includes(name));
      if (kept.length > 0) return kept.length === before.length ? present : allowing(kept, present.expiresAt);
      const reader = await otherAccess(context, tx, resolved.object, principal);
      if (!reader) return undefined;
      throw invalid(
        `Without its last column, the grant to ${principal} on ${resolved.label.name} would end, and the access of ${reader} would show the columns that it hides. Revoke that access first, or lift the limit with \`lakeward grants revoke --columns\`.`,
      );
    });

  if (how === "grant" && named.length === 0) return;
  if (how === "revoke" || named.length === 0) return changeTable(context, state, { offline: true }, async () => remove);
  await attachPolicy(context, state, principal, (schemas) => {
    checkColumnsExist({ excludes: false, names: named }, schemas);
    return add;
  });
}
