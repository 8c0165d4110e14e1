import type { Grant } from "../../access/caller.ts";
import { ACCESSES, type Scoped } from "../../access/rights.ts";
import type { ObjectKind, ObjectRow } from "../../db/schema/objects.ts";
import type { Access, PermissionResource, ResourceType } from "../../generated/types.ts";
import { CatalogError, type ErrorResource, invalid, notFound } from "../../paimon/errors.ts";
import type { CatalogContext } from "../core/context.ts";
import { resolveDatabase, resolveMember } from "../core/objects/find.ts";
import { demandManage, needToManage, objectOf, resourceOf, type Target } from "../core/objects/guard.ts";
import type { TableSearch } from "../core/objects/hive-only.ts";

const NAMES = ["database", "table", "view", "function"] as const;

interface ResourceRule {
  readonly kind: ObjectKind;
  readonly scope: Grant["scope"];
  readonly names: readonly (typeof NAMES)[number][];
  /** What may be granted there. */
  readonly accesses: readonly Access[];
}

function whole(kind: ObjectKind, ...names: ResourceRule["names"]): ResourceRule {
  return { kind, scope: "self", names, accesses: ["ALL", ...ACCESSES[kind]] };
}

export const RESOURCE_TYPES: Record<ResourceType, ResourceRule> = {
  CATALOG: whole("CATALOG"),
  DATABASE: whole("DATABASE", "database"),
  TABLE: whole("TABLE", "database", "table"),
  VIEW: whole("VIEW", "database", "view"),
  FUNCTION: whole("FUNCTION", "database", "function"),
  CATALOG_ALL: {
    kind: "CATALOG",
    scope: "below",
    names: [],
    accesses: ["ALL", ...ACCESSES.DATABASE, "SELECT", "UPDATE"],
  },
  DATABASE_ALL: { kind: "DATABASE", scope: "below", names: ["database"], accesses: ["ALL", ...ACCESSES.TABLE] },
  COLUMN: { kind: "TABLE", scope: "columns", names: ["database", "table"], accesses: ["SELECT"] },
};

export interface ResolvedResource extends Scoped {
  readonly object: ObjectRow;
  readonly target: Target;
  /** As errors and the audit log name it. */
  readonly label: ErrorResource;
}

export function checkAccessFits({ type }: PermissionResource, access: Access): void {
  const { accesses } = RESOURCE_TYPES[type];
  if (accesses.includes(access)) return;
  throw invalid(`The access ${access} does not apply to ${type}. Use one of ${accesses.join(", ")}.`);
}

/** The names that lead from the catalog to the object. */
export function namesOf(resource: PermissionResource): string[] {
  const { names } = RESOURCE_TYPES[resource.type];
  const wrong = NAMES.find((name) => names.includes(name) !== (resource[name] !== undefined));
  if (wrong)
    throw invalid(`A resource of type ${resource.type} ${names.includes(wrong) ? "needs a" : "takes no"} "${wrong}".`);
  return names.map((name) => resource[name] ?? "");
}

function findTarget(
  context: CatalogContext,
  resource: PermissionResource,
  need: string,
  search: TableSearch,
): Promise<Target> | Target {
  const { kind } = RESOURCE_TYPES[resource.type];
  const [database = "", object = ""] = namesOf(resource);
  if (kind === "CATALOG") return context.catalog;
  if (kind === "DATABASE") return resolveDatabase(context, database, need);
  return resolveMember(context, { ...search, kind }, { database, object }, need);
}

/** Finds the object and checks no access to it. Only a caller who may know that it is missing is told so. */
export async function resolveResource(
  context: CatalogContext,
  resource: PermissionResource,
  need: string,
  search: TableSearch = {},
): Promise<ResolvedResource> {
  const { type } = resource;
  try {
    const target = await findTarget(context, resource, need, search);
    const label = { ...resourceOf(target), type };
    return { target, object: objectOf(target), scope: RESOURCE_TYPES[type].scope, label };
  } catch (error) {
    // Clients expect the type that they asked for, also where that is a scope.
    const missing = error instanceof CatalogError && error.kind === "notFound" && error.resource;
    throw missing ? notFound(type, missing.name, error.message) : error;
  }
}

/** Finds the object, for a caller who may manage the grants there. */
export async function resolveToManage(
  context: CatalogContext,
  resource: PermissionResource,
  search?: TableSearch,
): Promise<ResolvedResource> {
  const resolved = await resolveResource(context, resource, needToManage(RESOURCE_TYPES[resource.type].scope), search);
  demandManage(context, resolved.target, resolved.scope);
  return resolved;
}
