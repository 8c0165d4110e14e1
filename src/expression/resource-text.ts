import type { PermissionResource } from "../generated/types.ts";

function part(name: string): string {
  return /[.`]/.test(name) ? `\`${name.replaceAll("`", "``")}\`` : name;
}

/** A resource as the command line takes it, such as `database:sales.*`. A table's columns go by the table. */
export function resourceText({ type, database, table, view, function: name }: PermissionResource): string {
  const path = [database, table, view, name].flatMap((one) => (one === undefined ? [] : part(one))).join(".");
  if (type === "CATALOG") return "catalog";
  if (type === "CATALOG_ALL") return "catalog:*";
  if (type === "DATABASE_ALL") return `database:${path}.*`;
  return `${type === "COLUMN" ? "table" : type.toLowerCase()}:${path}`;
}
