import { eq } from "drizzle-orm";
import { partitions } from "../../db/schema/tables.ts";
import type { Identifier, Rename, Schema, SchemaChange } from "../../generated/types.ts";
import { CatalogError, invalid } from "../../paimon/errors.ts";
import { stringifyJson } from "../../paimon/json.ts";
import { truncationSnapshot } from "../../paimon/manifest/index.ts";
import { alterSchema } from "../../paimon/schema/alter.ts";
import { replacementSchema } from "../../paimon/schema/create.ts";
import { normalizeOptions } from "../../paimon/schema/options.ts";
import { isSingleBucketAppend } from "../../paimon/schema/single-bucket.ts";
import { type StoredSchema, serializeSchema } from "../../paimon/schema/table-schema.ts";
import { inSlices } from "../../paimon/slices.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { canonicalLocation, registryKey } from "../../storage/location.ts";
import { changeTable } from "../changes/change.ts";
import { type Change, type Step, writeHint } from "../changes/intent.ts";
import { openTable } from "../changes/open.ts";
import { auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { checkName } from "../core/names.ts";
import type { MemberKind } from "../core/objects/find.ts";
import { resolveMember, TABLE } from "../core/objects/find.ts";
import { renameMember } from "../core/objects/rename.ts";
import type { Precondition } from "../core/objects/write.ts";
import { branchIds } from "../state/branches.ts";
import { filesOf } from "../state/files.ts";
import { checkKeysReach } from "../state/key-reach.ts";
import type { TableRef } from "../state/ref.ts";
import { branchResource, isPaimonTable, schemaOf, type TableState } from "../state/table.ts";
import { dropObject } from "../trash/drop.ts";
import { checkExternal } from "./create.ts";

export function schemaChange(context: CatalogContext, held: TableState, schema: StoredSchema): Change {
  if (held.table.external) checkExternal(schema);
  checkKeysReach(context.catalog, held.table, schema.options, schemaOf(held.branch).options);
  const steps: Step[] = isPaimonTable(held)
    ? [{ do: "create", path: filesOf(context, held).path("schema", schema.id), text: serializeSchema(schema) }]
    : [];
  return {
    steps,
    effects: [{ do: "setSchema", branchId: held.branch.id, schema }],
    audit: auditEntry(context, branchResource(held, held.branch.name), { schemaId: schema.id }),
  };
}

/** The options that say whether a format table's registered partitions count, and where they lie, with their defaults. */
const PARTITION_LAYOUT = {
  "metastore.partitioned-table": "false",
  "format-table.partition-path-only-value": "false",
  "partition.default-name": "__DEFAULT_PARTITION__",
};

export async function checkPartitionsStay(
  { services }: CatalogContext,
  held: TableState,
  next: StoredSchema,
): Promise<void> {
  const before = schemaOf(held.branch).options;
  const [option] =
    Object.entries(PARTITION_LAYOUT).find(([key, unset]) => (before[key] ?? unset) !== (next.options[key] ?? unset)) ??
    [];
  if (!option || (await services.db.$count(partitions, eq(partitions.branchId, held.branch.id))) === 0) return;
  throw invalid(`Cannot change ${option} while the table has registered partitions. Drop those first.`);
}

export async function alteredSchema(
  context: CatalogContext,
  held: TableState,
  changes: readonly SchemaChange[],
): Promise<StoredSchema> {
  const branches = [...(await branchIds(context, held)).keys()];
  const current = schemaOf(held.branch);
  const history = isSingleBucketAppend(current) ? await filesOf(context, held).schemasUpTo(current.id) : [];
  const env = { now: context.services.now(), hasSnapshots: held.branch.head !== null, branches, history };
  return inSlices(context.services, alterSchema(current, changes, env));
}

export async function alterTable(
  context: CatalogContext,
  ref: TableRef,
  changes: readonly SchemaChange[],
): Promise<void> {
  await changeTable(context, await openTable(context, ref, "alter"), {}, async (held) => {
    const schema = await alteredSchema(context, held, changes);
    if (!isPaimonTable(held)) await checkPartitionsStay(context, held, schema);
    return schemaChange(context, held, schema);
  });
}

/** Commits a snapshot that holds no files. The old data stays for time travel, and then goes with orphan clean-up. */
function truncation(context: CatalogContext, held: TableState, head: string): Omit<Change, "audit"> {
  const { services } = context;
  const files = filesOf(context, held);
  const format = schemaOf(held.branch).options["manifest.format"] ?? "avro";
  // Spark answers "unsupported" by dropping the table and creating it again.
  if (format.toLowerCase() !== "avro")
    throw new CatalogError("unsupported", `Cannot replace a table whose manifests are ${format}.`);
  const prefix = `manifest-list-${services.newId()}`;
  const names = { base: `${prefix}-0`, delta: `${prefix}-1` };
  const env = { now: services.now(), uuid: services.newId(), schemaId: held.branch.schemaId };
  const text = stringifyJson(truncationSnapshot(parseSnapshotFile(head), names, env));
  const id = held.branch.headId + 1;
  return {
    steps: [{ do: "create", path: files.path("snapshot", id), text }, writeHint(files.hint("snapshot", "LATEST"), id)],
    effects: [{ do: "setHead", branchId: held.branch.id, head: text, empty: true }],
    staged: Object.values(names).map((name) => `manifest/${name}`),
  };
}

/** Empties the table and gives it a new definition. Its id, location, history and grants stay. */
export async function replaceTable(context: CatalogContext, ref: TableRef, input: Schema): Promise<void> {
  await changeTable(context, await openTable(context, ref, "updateAndAlter"), {}, async (held) => {
    const { path } = normalizeOptions(input.options);
    if (path !== undefined && registryKey(canonicalLocation(path)) !== registryKey(held.table.location)) {
      throw invalid("A replace cannot move a table. Leave out the path, or drop the table and create it again.");
    }
    const branches = [...(await branchIds(context, held)).keys()];
    const env = { now: context.services.now(), defaults: context.catalog.defaultTableOptions, branches };
    const change = {
      ...schemaChange(
        context,
        held,
        await inSlices(context.services, replacementSchema(schemaOf(held.branch), input, env)),
      ),
      renumbered: true,
    };
    if (held.branch.head === null) return change;
    const { steps, effects, staged } = truncation(context, held, held.branch.head);
    return { ...change, staged, steps: [...steps, ...change.steps], effects: [...effects, ...change.effects] };
  });
}

function checkWholeTable({ object }: Identifier, verb: string): void {
  if (object.includes("$")) throw invalid(`Cannot ${verb} ${object}: name the table itself, without a branch.`);
}

/** Only the name changes; the directory never moves. */
export async function renameTable(
  context: CatalogContext,
  names: Rename,
  of: MemberKind = TABLE,
  precondition?: Precondition,
): Promise<void> {
  checkWholeTable(names.source, "rename");
  checkName("table", names.destination.object);
  await renameMember(context, of, names, { precondition });
}

/** Touches no file, so it works whatever state the table's storage is in. */
export async function dropTable(
  context: CatalogContext,
  name: Identifier,
  of: MemberKind = TABLE,
  precondition?: Precondition,
): Promise<void> {
  checkWholeTable(name, "drop");
  await dropObject(context, await resolveMember(context, of, name, "DROP"), precondition);
}
