import type { BranchRow } from "../../db/schema/tables.ts";
import { unavailable } from "../../paimon/errors.ts";
import { type StoredSchema, serializeSchema } from "../../paimon/schema/table-schema.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { serverEntry } from "../audit/entry.ts";
import type { CatalogScope } from "../context.ts";
import { rolledBackAbove } from "../history/receipts.ts";
import type { Effect } from "../intents/effects.ts";
import { type Change, deletions, type Step, writeHint } from "../intents/intent.ts";
import { asksForRules, QUERY_AUTH } from "../rules/branch-schemas.ts";
import { columnLimitsOn } from "../rules/column-limits.ts";
import { policiesOn } from "../rules/policy.ts";
import { type BranchFiles, filesOf } from "./files.ts";
import { fingerprintOf } from "./head.ts";
import { branchResource, schemaColumns, type TableState } from "./state.ts";

// Storage can be ahead of the database: engines write an external table's files themselves, a few write a managed
// table's, and a database can come back from a backup or a failover without its last changes. The files then win.

/** Snapshots have no gaps and the newest never expires, so this needs no listing once there is a head. */
export async function holdsHead(files: BranchFiles, branch: BranchRow): Promise<boolean> {
  if (branch.head === null) return (await files.ids("snapshot")).length === 0;
  return (await files.read("snapshot", branch.headId)) === branch.head;
}

async function headIsNewest(files: BranchFiles, branch: BranchRow): Promise<boolean> {
  const [holds, hasNext] = await Promise.all([holdsHead(files, branch), files.has("snapshot", branch.headId + 1)]);
  return holds && !hasNext;
}

async function schemaIsNewest(files: BranchFiles, branch: BranchRow): Promise<boolean> {
  const [schema, hasNext] = await Promise.all([
    files.schema(branch.schemaId),
    files.has("schema", branch.schemaId + 1),
  ]);
  return schema !== undefined && !hasNext && schemaColumns(schema).definition === branch.definition;
}

export async function matchesStorage(files: BranchFiles, branch: BranchRow): Promise<boolean> {
  return (await Promise.all([headIsNewest(files, branch), schemaIsNewest(files, branch)])).every(Boolean);
}

/** Files of snapshots that were rolled back, and that a stalled replica has written once more. */
async function findStrays({ services }: CatalogScope, files: BranchFiles, branch: BranchRow): Promise<string[]> {
  const rolledBack = await rolledBackAbove(services.db, branch.id, branch.headId);
  const suspects = (await files.ids("snapshot")).filter((id) => rolledBack.has(id));
  const strays: string[] = [];
  for await (const [id, text] of files.readEach("snapshot", suspects)) {
    if (rolledBack.get(id)?.has(fingerprintOf(parseSnapshotFile(text)))) strays.push(files.path("snapshot", id));
  }
  return strays;
}

/** A schema from storage must not switch a table's policies off, so one that would is followed by one that does not. */
async function stillAskingForRules(
  { services }: CatalogScope,
  held: TableState,
  stored: StoredSchema,
): Promise<StoredSchema> {
  if (asksForRules(stored)) return stored;
  const rules = await Promise.all([columnLimitsOn(services.db, held.table.id), policiesOn(services.db, held.table.id)]);
  if (rules.flat().length === 0) return stored;
  return {
    ...stored,
    id: stored.id + 1,
    options: { ...stored.options, [QUERY_AUTH]: "true" },
    timeMillis: services.now(),
  };
}

export function requireFiles(state: TableState): never {
  const { name } = branchResource(state, state.branch.name);
  throw unavailable(`The files of table ${name} are missing from ${state.table.location}. Is its storage mounted?`);
}

/**
 * The change that makes the database agree with the branch's files, or undefined if it does.
 * @param whenGone Called if not even a schema file is there. Nothing is adopted then: a disk may just be unmounted.
 */
export async function planAdoption(
  scope: CatalogScope,
  held: TableState,
  whenGone?: (state: TableState) => void,
): Promise<Change | undefined> {
  const { branch, table } = held;
  const files = filesOf(scope, held);
  if (await matchesStorage(files, branch)) return undefined;

  const strays = table.external ? [] : await findStrays(scope, files, branch);
  if (strays.length > 0) {
    const steps = [writeHint(files.hint("snapshot", "LATEST"), branch.headId), ...deletions(strays)];
    return { steps, effects: [], audit: null };
  }

  const head = await files.newestSnapshot();
  const stored = await files.newestSchema();
  if (!stored) return void whenGone?.(held);
  const schema = await stillAskingForRules(scope, held, stored);
  const steps: Step[] =
    schema === stored ? [] : [{ do: "create", path: files.path("schema", schema.id), text: serializeSchema(schema) }];
  const snapshotId = head === null ? null : parseSnapshotFile(head).id;

  const effects: Effect[] = [];
  if (head !== branch.head) effects.push({ do: "setHead", branchId: branch.id, head });
  if (schema.id !== branch.schemaId || schemaColumns(schema).definition !== branch.definition) {
    effects.push({ do: "setSchema", branchId: branch.id, schema });
  }
  if (effects.length === 0 && steps.length === 0) return undefined;
  const detail = { snapshotId, schemaId: schema.id, formerSnapshotId: branch.headId, formerSchemaId: branch.schemaId };
  const audit = table.external
    ? null
    : serverEntry(scope, "adoptFromStorage", branchResource(held, branch.name), detail);
  return { steps, effects, audit };
}
