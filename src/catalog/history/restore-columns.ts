import { schemaDifference } from "../../expression/schema-difference.ts";
import { invalid, MissingFiles } from "../../paimon/errors.ts";
import { restoredSchema } from "../../paimon/schema/restore.ts";
import { type StoredSchema, serializeSchema } from "../../paimon/schema/table-schema.ts";
import { validatingDefinition } from "../../paimon/schema/validate.ts";
import { inSlices } from "../../paimon/slices.ts";
import { parseSnapshotFile, type Snapshot } from "../../paimon/snapshot.ts";
import type { Change } from "../changes/intent.ts";
import type { CatalogContext } from "../core/context.ts";
import { orReason } from "../core/failures.ts";
import { branchIds } from "../state/branches.ts";
import { type BranchFiles, filesOf } from "../state/files.ts";
import { checkKeysReach } from "../state/key-reach.ts";
import { parseWhole } from "../state/missing-files.ts";
import { schemaOf, type TableState } from "../state/table.ts";

// A new schema brings the columns back. Paimon's own rollback of a schema would take every option back too, and would
// give the ids of the deleted schemas and columns to others, while engines may still have them cached.

/** A writer that had not noticed an alter names an older schema than the snapshots before its own. */
async function newestSchemaUpTo(files: BranchFiles, target: Snapshot, currentId: number): Promise<number> {
  let newest = Number(target.schemaId);
  if (newest >= currentId) return newest;
  const earlier = (await files.ids("snapshot")).filter((id) => id < target.id);
  for await (const [, text] of files.readEach("snapshot", earlier))
    newest = Math.max(newest, Number(parseWhole(text, parseSnapshotFile)?.schemaId ?? 0));
  return newest;
}

/** The next schema, with the columns that the branch had at that snapshot. Undefined if it has them now. */
export async function schemaAsAt(
  context: CatalogContext,
  state: TableState,
  target: Snapshot,
): Promise<StoredSchema | undefined> {
  const files = filesOf(context, state);
  const current = schemaOf(state.branch);
  const id = await newestSchemaUpTo(files, target, current.id);
  if (id >= current.id) return undefined;
  const earlier = await files.schema(id);
  if (!earlier) {
    const file = `${files.root}/${files.path("schema", id)}`;
    throw new MissingFiles(
      `The file ${file}, which snapshot ${target.id} needs, is missing. Restore it from a backup.`,
    );
  }
  const restored = restoredSchema(current, earlier, context.services.now());
  return schemaDifference(current, restored).some(({ option }) => option === undefined) ? restored : undefined;
}

export async function planRestore(
  context: CatalogContext,
  held: TableState,
  target: Snapshot,
): Promise<(Omit<Change, "audit"> & { schemaId: number }) | undefined> {
  const schema = await schemaAsAt(context, held, target);
  if (!schema) return undefined;
  const branches = [...(await branchIds(context, held)).keys()];
  const misfit = await orReason(() => inSlices(context.services, validatingDefinition(schema, branches)));
  if (misfit instanceof Error) {
    throw invalid(
      `The columns of snapshot ${target.id} do not fit the table's present options, so nothing was changed. ${misfit.message}`,
    );
  }
  checkKeysReach(context.catalog, held.table, schema.options, schemaOf(held.branch).options);
  return {
    steps: [{ do: "create", path: filesOf(context, held).path("schema", schema.id), text: serializeSchema(schema) }],
    effects: [{ do: "setSchema", branchId: held.branch.id, schema }],
    schemaId: schema.id,
  };
}
