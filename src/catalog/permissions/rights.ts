import {
  ACCESSES,
  holds,
  holdsAnything,
  holdsBelow,
  isBoundByRules,
  mayManage,
  needsTrust,
} from "../../access/rights.ts";
import type { PermissionResource, Rights } from "../../generated/types.ts";
import type { CatalogContext } from "../core/context.ts";
import { lacking, mayGetDatabase, mayRead, maySelect, type Target } from "../core/objects/guard.ts";
import { copySettingsOf } from "../state/copies.ts";
import { resolveResource } from "./resource.ts";
import { unguardedFiles } from "./unguarded-files.ts";

const NEED = "some access";

function mayGet(context: CatalogContext, target: Target): Promise<boolean> | boolean {
  if ("object" in target) return mayRead(context, target);
  if (target.kind === "DATABASE") return mayGetDatabase(context, target);
  return holdsAnything(context, target) || holdsBelow(context, target.id);
}

/** What the caller may do with an object that they may get, or whose grants they manage. */
export async function getRights(context: CatalogContext, resource: PermissionResource): Promise<Rights> {
  const { target, object } = await resolveResource(context, resource, NEED);
  const manages = mayManage(context, object);
  if (!manages && !(await mayGet(context, target))) throw lacking(context, NEED, target);
  const mayGetCopy = isBoundByRules(context, object) && maySelect(context, object);
  return {
    owner: object.owner,
    accesses: ACCESSES[object.kind].filter((access) => holds(context, object, access)),
    owns: context.caller.admin || context.caller.principals.includes(object.owner),
    manages,
    needsTrust: needsTrust(context, object),
    readsCopy: mayGetCopy && (await copySettingsOf(context.services.db, object.id)) !== undefined,
    unguardedFiles: object.kind === "TABLE" ? await unguardedFiles(context, object.id) : null,
    trashRetentionSeconds: context.catalog.trashRetentionSeconds,
  };
}
