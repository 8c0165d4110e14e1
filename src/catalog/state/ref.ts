import type { Identifier } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";
import { MAIN } from "../core/names.ts";

/** One branch of a table. */
export interface TableRef extends Identifier {
  readonly branch: string;
}

const BRANCH_MARK = "$branch_";

/** Reads `t` or `t$branch_b`. Clients answer for system tables themselves, and never send their suffix. */
export function tableRef({ database, table }: { database: string; table: string }): TableRef {
  if (!table.includes("$")) return { database, object: table, branch: MAIN };
  const [, object, branch] = /^([^$]+)\$branch_([^$]+)$/.exec(table) ?? [];
  if (!object || !branch)
    throw invalid(`The name ${quote(table)} is neither a table's nor of the form table$branch_name.`);
  return { database, object, branch: branch.toLowerCase() === MAIN ? MAIN : branch };
}

export function nameOnBranch(table: string, branch: string): string {
  return branch === MAIN ? table : table + BRANCH_MARK + branch;
}
