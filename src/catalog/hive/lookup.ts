import type { Identifier } from "../../generated/types.ts";
import { MAIN } from "../core/names.ts";
import type { MemberKind } from "../core/objects/find.ts";
import type { TableRef } from "../state/ref.ts";

/** Tables of every format, including those that Paimon cannot read. */
export const ANY_TABLE = { kind: "TABLE", includeHiveOnly: true } satisfies MemberKind;

/** Hive has no branches, so a name means the main one. */
export function mainOf({ database, object }: Identifier): TableRef {
  return { database, object, branch: MAIN, includeHiveOnly: true };
}
