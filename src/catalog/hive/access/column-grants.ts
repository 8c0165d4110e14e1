import type { PermissionResource } from "../../../generated/types.ts";
import { unsupported } from "../../../paimon/errors.ts";
import type { CatalogContext } from "../../core/context.ts";
import { grant, revoke } from "../../permissions/grants.ts";
import { ANY_TABLE } from "../lookup.ts";
import { findGrants, type GrantMode } from "./grants.ts";

/** A principal has one column grant on a table. This adds columns to it, removes them, or replaces its list. */
export async function changeColumns(
  context: CatalogContext,
  resource: PermissionResource,
  principal: string,
  how: GrantMode,
  named: readonly string[],
): Promise<void> {
  const [held] = await findGrants(context, resource, { principal });
  if (held?.columns?.excludedColumnNames && how !== "set") {
    throw unsupported(`The grant to ${principal} lists the columns that it hides. Replace it with UpdatePermissions.`);
  }
  const before = held?.columns?.columnNames ?? [];
  const after = { grant: [...before, ...named], revoke: before.filter((name) => !named.includes(name)), set: named }[
    how
  ];
  const key = { resource, principal, access: "SELECT" } as const;
  if (after.length === 0) return revoke(context, key, ANY_TABLE);
  await grant(
    context,
    { ...key, columns: { columnNames: [...new Set(after)] }, expireTime: held?.expireTime },
    ANY_TABLE,
  );
}
