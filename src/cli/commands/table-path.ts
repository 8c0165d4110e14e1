import { option, type Session } from "../remote/command.ts";
import { qualified } from "../remote/names.ts";

export interface BranchFlag {
  readonly branch?: string;
}

export const ON_BRANCH = option("--branch <name>", "work on this branch instead of main");

export function tablePath(
  { at, flags }: Session<BranchFlag>,
  name: string,
): { prefix: string; catalog: string; database: string; table: string } {
  const { database, table } = qualified(name);
  return { ...at, database, table: flags.branch === undefined ? table : `${table}$branch_${flags.branch}` };
}
