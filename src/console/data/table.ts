import type { StoredSchema, Table } from "../../generated/types.ts";

export const MAIN = "main";

export interface TablePath {
  readonly prefix: string;
  readonly database: string;
  readonly table: string;
}

export interface BranchName {
  readonly database: string;
  readonly table: string;
  readonly branch: string;
}

/** One branch of a table, as each tab is given it. */
export interface OpenTable {
  readonly table: Table;
  readonly branch: string;
  /** Names the branch. */
  readonly path: TablePath;
  /** Names the table as a whole. */
  readonly root: TablePath;
}

export function onBranch(root: TablePath, branch: string): TablePath {
  return branch === MAIN ? root : { ...root, table: `${root.table}$branch_${branch}` };
}

/** The admin routes call the prefix a catalog. */
export function adminPath({ prefix, database, table }: TablePath): {
  catalog: string;
  database: string;
  table: string;
} {
  return { catalog: prefix, database, table };
}

export function branchSearch(branch: string): string {
  return branch === MAIN ? "" : `?${new URLSearchParams({ branch })}`;
}

function typeOf({ options }: StoredSchema): string {
  return options.type?.toLowerCase() ?? "table";
}

/** Other kinds of table have no snapshots, branches, tags or consumers. */
export function hasHistory(schema: StoredSchema): boolean {
  return ["table", "materialized-table"].includes(typeOf(schema));
}

/** The other kinds leave their partitions to their own metadata. */
export function hasPartitions(schema: StoredSchema): boolean {
  return schema.partitionKeys.length > 0 && (hasHistory(schema) || typeOf(schema) === "format-table");
}

export function partitionsAreDirectories({ schema, isExternal }: Table): boolean {
  const isListed = !isExternal && schema.options["metastore.partitioned-table"]?.toLowerCase() === "true";
  return typeOf(schema) === "format-table" && !isListed;
}

/** @param type The table's `type` option, in lower case. */
export function kindOf(type: string, hasPrimaryKey: boolean): string {
  if (type !== "table") return type.replace(/-table$/, "");
  return hasPrimaryKey ? "primary key" : "append";
}

export function tableKind(schema: StoredSchema): string {
  return kindOf(typeOf(schema), schema.primaryKeys.length > 0);
}
