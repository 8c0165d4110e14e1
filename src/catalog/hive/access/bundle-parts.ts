import type { Grant } from "../../../access/caller.ts";
import type { ObjectKind, ObjectRow } from "../../../db/schema/objects.ts";
import type { Access } from "../../../generated/types.ts";

// A bundle is a named set of ordinary grants, on an object and on everything below it. It is held for as long as all
// of them are, whichever way they were granted. LAS calls it a role.

export const BUNDLE_NAMES = ["Admin", "Developer", "Viewer", "Create"] as const;
export type Bundle = (typeof BUNDLE_NAMES)[number];

export type Part = Pick<Grant, "scope" | "access">;

function parts(self: readonly Access[], below: readonly Access[] = []): Part[] {
  return [
    ...self.map((access) => ({ scope: "self", access }) as const),
    ...below.map((access) => ({ scope: "below", access }) as const),
  ];
}

const SEE = ["DESCRIBE", "LIST"] as const;
const CREATE = [...SEE, "CREATETABLE", "CREATEVIEW", "CREATEFUNCTION"] as const;
const WORK = ["SELECT", "UPDATE", "ALTER"] as const;

const BUNDLES: Record<ObjectKind, Partial<Record<Bundle, readonly Part[]>>> = {
  CATALOG: {
    Admin: parts(["ALL"], ["ALL"]),
    Developer: parts(["CREATEDATABASE", "ALTER"], [...CREATE, ...WORK]),
    Viewer: parts([], [...SEE, "SELECT"]),
    Create: parts(["CREATEDATABASE"], CREATE),
  },
  DATABASE: {
    Admin: parts(["ALL"], ["ALL"]),
    Developer: parts([...CREATE, "ALTER"], WORK),
    Viewer: parts(SEE, ["SELECT"]),
    Create: parts(CREATE),
  },
  TABLE: { Admin: parts(["ALL"]), Developer: parts(WORK), Viewer: parts(["SELECT"]) },
  FUNCTION: { Admin: parts(["ALL"]), Developer: parts(["SELECT", "ALTER"]), Viewer: parts(["SELECT"]) },
  VIEW: {},
};

/** Empty if the bundle does not apply to that kind of object. */
export const partsOf = ({ kind }: ObjectRow, bundle: Bundle): readonly Part[] => BUNDLES[kind][bundle] ?? [];
