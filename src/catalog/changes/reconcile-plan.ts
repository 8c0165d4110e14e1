import type { BranchRow } from "../../db/schema/tables.ts";
import { parseSchemaFile, type StoredSchema, serializeSchema } from "../../paimon/schema/table-schema.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { serverEntry } from "../core/audit.ts";
import type { CatalogScope } from "../core/context.ts";
import { type BranchFiles, filesOf } from "../state/files.ts";
import { missingFiles, parseWhole, requireFiles, storageHasHead } from "../state/missing-files.ts";
import { hasQueryAuth, QUERY_AUTH } from "../state/policies/branch-schemas.ts";
import { columnLimitsOn } from "../state/policies/column-limits.ts";
import { policiesOn } from "../state/policies/policy.ts";
import { branchResource, schemaColumns, schemaOf, type TableState } from "../state/table.ts";
import type { Effect } from "./effects.ts";
import type { Change, Step } from "./intent.ts";
import { planLateWrite, requireBuiltOnHead } from "./late-writes.ts";

// Storage can be ahead of the database: engines write an external table's files themselves, a few write a managed
// table's, and a database can come back from a backup or a failover without its last changes. The files then win.

/** A fast-forward can leave a former head below a gap, where only the hint shows that there are newer snapshots. */
async function headIsNewest(files: BranchFiles, branch: BranchRow): Promise<boolean> {
  const [holds, hasNext, hint] = await Promise.all([
    storageHasHead(files, branch),
    files.has("snapshot", branch.headId + 1),
    files.readPath(files.hint("snapshot", "LATEST")),
  ]);
  return holds && !hasNext && !(Number(hint) > branch.headId);
}

async function schemaIsNewest(files: BranchFiles, branch: BranchRow): Promise<boolean> {
  // Ahead of the wait for storage, which then parts the two long steps that a large schema takes.
  const recorded = schemaOf(branch);
  const [text, hasNext] = await Promise.all([
    files.read("schema", branch.schemaId),
    files.has("schema", branch.schemaId + 1),
  ]);
  if (hasNext) return false;
  // Comparing with what this server would write is far cheaper than reading the file.
  const schema = text === serializeSchema(recorded) ? recorded : parseWhole(text, parseSchemaFile);
  const served = schema && (await files.served(schema));
  return served === recorded || (served !== undefined && schemaColumns(served).definition === branch.definition);
}

export async function matchesStorage(files: BranchFiles, branch: BranchRow): Promise<boolean> {
  return (await Promise.all([headIsNewest(files, branch), schemaIsNewest(files, branch)])).every(Boolean);
}

/**
 * A schema from storage must not switch a table's policies off, so if it lacks the option, a further schema with the
 * option is added.
 */
async function keepingQueryAuth(
  { services }: CatalogScope,
  held: TableState,
  stored: StoredSchema,
): Promise<StoredSchema> {
  if (hasQueryAuth(stored)) return stored;
  const rules = await Promise.all([columnLimitsOn(services.db, held.table.id), policiesOn(services.db, held.table.id)]);
  if (rules.flat().length === 0) return stored;
  return {
    ...stored,
    id: stored.id + 1,
    options: { ...stored.options, [QUERY_AUTH]: "true" },
    timeMillis: services.now(),
  };
}

/** Whether storage has another snapshot under the id of the recorded head. */
async function isHeadReplaced(files: BranchFiles, { head, headId }: BranchRow): Promise<boolean> {
  return head !== null && ((await files.read("snapshot", headId)) ?? head) !== head;
}

/** Plans making this head and schema, which storage holds, the branch's. The detail is for an audit entry. */
export async function planToMatch(
  scope: CatalogScope,
  held: TableState,
  head: string | null,
  stored: StoredSchema,
): Promise<{ steps: Step[]; effects: Effect[]; detail: object }> {
  const { branch } = held;
  const schema = await keepingQueryAuth(scope, held, stored);
  const path = filesOf(scope, held).path("schema", schema.id);
  const steps: Step[] = schema === stored ? [] : [{ do: "create", path, text: serializeSchema(schema) }];
  const snapshotId = head === null ? null : parseSnapshotFile(head).id;

  const effects: Effect[] = [];
  if (head !== branch.head) {
    const replaced = (snapshotId ?? 0) > branch.headId && (await isHeadReplaced(filesOf(scope, held), branch));
    effects.push({ do: "setHead", branchId: branch.id, head, lost: true, replaced });
  }
  if (schema.id !== branch.schemaId || schemaColumns(schema).definition !== branch.definition) {
    effects.push({ do: "setSchema", branchId: branch.id, schema });
  }
  const detail = { snapshotId, schemaId: schema.id, formerSnapshotId: branch.headId, formerSchemaId: branch.schemaId };
  return { steps, effects, detail };
}

/**
 * The change that makes the database agree with the branch's files, or undefined if it does.
 * Throws `MissingFiles` if storage holds less than the database recorded.
 */
export async function planReconcile(scope: CatalogScope, held: TableState): Promise<Change | undefined> {
  const { branch, table } = held;
  const files = filesOf(scope, held);
  if (await matchesStorage(files, branch)) return undefined;
  const lateWrite = table.external ? undefined : await planLateWrite(scope, held);
  if (lateWrite) return lateWrite;

  await requireFiles(scope, held);
  if (!table.external) await requireBuiltOnHead(files, held);
  const head = await files.newestSnapshot();
  const stored = await files.newestSchema();
  const headId = head === null ? 0 : parseSnapshotFile(head).id;
  if (!stored || (!table.external && (headId < branch.headId || stored.id < branch.schemaId))) {
    throw missingFiles(held, "they went while they were being read");
  }
  const { steps, effects, detail } = await planToMatch(scope, held, head, stored);
  if (effects.length === 0 && steps.length === 0) return undefined;
  const audit = table.external
    ? null
    : serverEntry(scope, "adoptFromStorage", branchResource(held, branch.name), detail);
  // The policies of a restored database may have been dropped since, so it adds no schema to another deployment's
  // table.
  return { steps, effects, audit, ownerOnly: true, fromStorage: true };
}
