import { qualified } from "../../../expression/quoting.ts";
import type { ObjectSetup, PermissionResource } from "../../../generated/types.ts";
import type { Path } from "../faults.ts";
import type { Stage } from "./draft.ts";

/** A catalog or an object in it, as the file and the server have it. */
export interface Place {
  readonly at: Path;
  readonly catalog: string;
  readonly resource: PermissionResource;
  /** Undefined if it is yet to be created. */
  readonly present: ObjectSetup | undefined;
}

/** Such as `table sales.orders in catalog finance`. */
export function placeText({ catalog, resource }: Pick<Place, "catalog" | "resource">): string {
  const { type, database, table, view, function: name } = resource;
  if (type === "CATALOG") return `catalog ${catalog}`;
  const names = [database, table, view, name].filter((part) => part !== undefined);
  return `${type.toLowerCase()} ${qualified(...names)}${catalog === "default" ? "" : ` in catalog ${catalog}`}`;
}

export function accessStage({ present }: Place): Stage {
  return present ? "access" : "accessToNew";
}

export function tablePath({ catalog, resource }: Place): { catalog: string; database: string; table: string } {
  return { catalog, database: resource.database ?? "", table: resource.table ?? "" };
}
