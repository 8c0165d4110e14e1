import { type Opening, unboundText } from "../../client/opened-rules.ts";
import type { PermissionResource } from "../../generated/types.ts";
import type { Session } from "../remote/command.ts";

/** Names the rules on standard error, and tells whether there are any. */
export function noteOpening({ out }: Session<object>, [heading, ...rules]: Opening): boolean {
  if (heading) out.note(heading);
  for (const rule of rules) out.note(`  ${rule}`);
  return heading !== undefined;
}

/** Says what a rule that has just been stored means for the table's files. */
export async function noteNarrowed(
  { call, at, out }: Session<object>,
  table: PermissionResource,
  principal: string,
): Promise<void> {
  const unbound = await unboundText(call, at.catalog, table, principal);
  out.note(
    unbound ??
      `${principal} is narrowed on this table. Unless they hold GRANT on it, they get its files only with a credential that an administrator marked trusted.`,
  );
}
