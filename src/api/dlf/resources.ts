import type { CatalogContext } from "../../catalog/core/context.ts";
import { choose } from "../../catalog/hive/choose.ts";
import { isViewToGrant } from "../../catalog/hive/lookup.ts";
import { spellDatabase, spellMember } from "../../catalog/hive/names.ts";
import { RESOURCE_TYPES } from "../../catalog/permissions/resource.ts";
import type { MetaResource } from "../../generated/dlf/types.ts";
import type { Access, PermissionAssignment, PermissionResource } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";

// Between DLF's resources and accesses and the catalog's. A name of `*` stands for an `_ALL` scope.

export async function readResource(context: CatalogContext, given: MetaResource): Promise<PermissionResource> {
  const type = choose("resource type", given.ResourceType, ["CATALOG", "DATABASE", "TABLE", "COLUMN", "FUNCTION"]);
  if (type === "CATALOG") return { type };
  const { DatabaseResource, TableResource, ColumnResource, FunctionResource } = given;
  const names =
    { DATABASE: DatabaseResource, TABLE: TableResource, COLUMN: ColumnResource, FUNCTION: FunctionResource }[type] ??
    {};
  const databaseName = names.DatabaseName || names.DatabaseWildcard;
  if (type === "DATABASE" && databaseName === "*") return { type: "CATALOG_ALL" };
  if (!databaseName) throw invalid(`A resource of type ${type} needs a DatabaseName.`);
  if (type === "DATABASE") return { type, database: await spellDatabase(context, databaseName) };

  const member = type === "FUNCTION" ? names.FunctionName : names.TableName;
  if (!member) throw invalid(`A resource of type ${type} needs the name of its table or function.`);
  if (type === "TABLE" && member === "*")
    return { type: "DATABASE_ALL", database: await spellDatabase(context, databaseName) };
  const name = await spellMember(context, type === "FUNCTION" ? [type] : ["TABLE", "VIEW"], {
    database: databaseName,
    object: member,
  });
  const { database, object } = name;
  if (type === "FUNCTION") return { type, database, function: object };
  if (type === "TABLE" && (await isViewToGrant(context, name))) return { type: "VIEW", database, view: object };
  return { type, database, table: object };
}

export function writeResource({ catalog }: CatalogContext, { resource, columns }: PermissionAssignment): MetaResource {
  const { type, database: DatabaseName, table, view } = resource;
  if (type === "CATALOG") return { ResourceType: type, CatalogResource: { CatalogId: catalog.name } };
  if (type === "CATALOG_ALL") return { ResourceType: "DATABASE", DatabaseResource: { DatabaseWildcard: "*" } };
  if (type === "DATABASE") return { ResourceType: type, DatabaseResource: { DatabaseName } };
  if (type === "FUNCTION")
    return { ResourceType: type, FunctionResource: { DatabaseName, FunctionName: resource.function } };
  if (type === "COLUMN")
    return {
      ResourceType: type,
      ColumnResource: { DatabaseName, TableName: table, ColumnNames: columns?.columnNames ?? undefined },
    };
  return { ResourceType: "TABLE", TableResource: { DatabaseName, TableName: table ?? view ?? "*" } };
}

/** Undefined for Describe on a table or function, which cannot be granted by itself: every access includes it. */
export function readAccess({ type }: PermissionResource, text: string): Access | undefined {
  const { accesses } = RESOURCE_TYPES[type];
  const word = text.toUpperCase().replaceAll(/[ _]/g, "");
  const aliases = new Map([
    ["CREATE", type === "CATALOG" ? "CREATEDATABASE" : "CREATETABLE"],
    ["EXECUTE", type === "FUNCTION" ? "SELECT" : ""],
  ]);
  const access = accesses.find((one) => one === (aliases.get(word) ?? word));
  if (access || (word === "DESCRIBE" && type !== "CATALOG")) return access;
  throw invalid(`The access ${quote(text)} does not apply here. Use one of ${accesses.join(", ")}.`);
}

export function writeAccess({ resource, access }: PermissionAssignment): string {
  return resource.type === "FUNCTION" && access === "SELECT" ? "EXECUTE" : access.replace(/^CREATE/, "CREATE_");
}
