import { qualified as joined } from "../../client/names.ts";
import { option, type Session } from "../remote/command.ts";
import { qualified } from "../remote/names.ts";
import type { Columns } from "../remote/output.ts";

export interface BranchFlag {
  readonly branch?: string;
}

export const ON_BRANCH = option("--branch <name>", "work on this branch instead of main");

export const TABLE_AND_BRANCH: Columns<{ database: string; table: string; branch: string }> = {
  TABLE: ({ database, table }) => joined(database, table),
  BRANCH: ({ branch }) => branch,
};

export function tablePath(
  { at, flags }: Session<BranchFlag>,
  name: string,
): { prefix: string; catalog: string; database: string; table: string } {
  const { database, table } = qualified(name);
  return { ...at, database, table: flags.branch === undefined ? table : `${table}$branch_${flags.branch}` };
}
