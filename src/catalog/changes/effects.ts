import type { Database } from "../../db/database.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import type { TableRename } from "../core/objects/pending-renames.ts";
import { applyTableRename } from "../core/objects/pending-renames.ts";
import type { FastForward, NewBranch, NewHead } from "../state/branches.ts";
import {
  deleteBranch,
  forwardHead,
  insertBranch,
  reviveHead,
  rewindHead,
  setHead,
  updateBranch,
} from "../state/branches.ts";
import { type Redefinition, setSchema, storeRedefinition } from "../state/definition.ts";
import { type ColumnLimit, storeColumnLimits } from "../state/policies/column-limits.ts";

/**
 * What the database records once a change's files are written. It is too late to refuse by then, so an effect must not
 * be able to fail for a reason of its own. Effects are stored in intents: a later release must still read these shapes.
 * A `head` is the text of a snapshot file.
 */
export type Effect = { readonly branchId: string } & (
  | { readonly do: "setSchema"; readonly schema: StoredSchema }
  | { readonly do: "relistColumns"; readonly limits: readonly ColumnLimit[] }
  | ({ readonly do: "redefine" } & Redefinition)
  | TableRename
  | ({ readonly do: "setHead" } & NewHead)
  | { readonly do: "rewind"; readonly head: string | null }
  | { readonly do: "revive"; readonly head: string; readonly fingerprint: string }
  | ({ readonly do: "forward" } & FastForward)
  | ({ readonly do: "addBranch" } & NewBranch)
  | { readonly do: "renameBranch"; readonly name: string }
  | { readonly do: "dropBranch" }
);

/** What a change says of all its effects. */
export interface EffectOptions {
  /** It records what is on storage already, so no policy can refuse it. */
  readonly fromStorage?: boolean;
  /** Its schema numbers its columns afresh, so an equal field id does not mean the same column. */
  readonly renumbered?: boolean;
}

export async function applyEffect(
  tx: Database,
  tableId: string,
  effect: Effect,
  options: EffectOptions,
): Promise<void> {
  const { branchId } = effect;
  switch (effect.do) {
    case "setSchema":
      return setSchema(tx, branchId, effect.schema, options.renumbered ? "name" : "id");
    case "relistColumns":
      return storeColumnLimits(tx, tableId, effect.limits);
    case "redefine":
      return storeRedefinition(tx, tableId, effect);
    case "renameTable":
      return applyTableRename(tx, tableId, effect);
    case "setHead":
      return setHead(tx, branchId, effect);
    case "rewind":
      return rewindHead(tx, branchId, effect.head);
    case "revive":
      return reviveHead(tx, branchId, effect.head, effect.fingerprint);
    case "forward":
      return forwardHead(tx, branchId, effect);
    case "addBranch":
      return insertBranch(tx, tableId, effect, options.fromStorage ? "unpinned" : "pinned");
    case "renameBranch":
      return updateBranch(tx, branchId, { name: effect.name });
    case "dropBranch":
      return deleteBranch(tx, branchId);
  }
}
