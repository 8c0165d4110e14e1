import type { BranchRow } from "../../db/schema/tables.ts";
import { CatalogError, MissingFiles } from "../../paimon/errors.ts";
import { parseSchemaFile, type StoredSchema } from "../../paimon/schema/table-schema.ts";
import { parseSnapshotFile, type Snapshot } from "../../paimon/snapshot.ts";
import { settleAll } from "../../storage/concurrency.ts";
import type { CatalogScope } from "../core/context.ts";
import { type BranchFiles, filesOf } from "./files.ts";
import { fingerprintOf } from "./head.ts";
import { rolledBackAbove } from "./receipts.ts";
import { branchResource, type TableState } from "./table.ts";

// Files go missing while a disk is unmounted or a table is being copied back, and then return. So storage that holds
// less than the database recorded is never reconciled with, unless an administrator accepts the loss.

/** Snapshots have no gaps and the newest never expires, so this needs no listing once there is a head. */
export async function storageHasHead(files: BranchFiles, branch: BranchRow): Promise<boolean> {
  if (branch.head === null) return (await files.ids("snapshot")).length === 0;
  return (await files.read("snapshot", branch.headId)) === branch.head;
}

/** The head and the current schema's file are there. Storage may hold more. */
export async function storageHasRecorded(files: BranchFiles, branch: BranchRow): Promise<boolean> {
  return (await Promise.all([storageHasHead(files, branch), files.has("schema", branch.schemaId)])).every(Boolean);
}

/** Undefined for a file that is absent or cut short, as one is while it is being copied. */
export function parseWhole<T>(text: string | undefined, parse: (text: string) => T): T | undefined {
  try {
    return text === undefined ? undefined : parse(text);
  } catch (error) {
    if (error instanceof CatalogError) return undefined;
    throw error;
  }
}

async function schemaLoss(
  files: BranchFiles,
  { table, branch }: TableState,
  newest: number,
): Promise<string | undefined> {
  // Engines roll an external table's schema back themselves.
  if (newest > branch.schemaId || (table.external && newest < branch.schemaId)) return undefined;
  const schema: StoredSchema | undefined = parseWhole(await files.read("schema", branch.schemaId), parseSchemaFile);
  return schema ? undefined : `${files.path("schema", branch.schemaId)} is absent or incomplete`;
}

async function headLoss(scope: CatalogScope, state: TableState, newest: number): Promise<string | undefined> {
  const { table, branch } = state;
  const files = filesOf(scope, state);
  if (branch.head === null || (await storageHasHead(files, branch))) return undefined;
  const absent = `${files.path("snapshot", branch.headId)} is absent or incomplete`;
  if (table.external && newest === 0) {
    const isMadeAnew = ((await files.newestSchema())?.timeMillis ?? 0) > branch.schemaTime;
    return isMadeAnew ? undefined : absent;
  }
  if (newest < branch.headId) return table.external ? undefined : absent;

  const snapshot: Snapshot | undefined = parseWhole(await files.read("snapshot", newest), parseSnapshotFile);
  if (!snapshot) return newest === branch.headId ? absent : undefined;
  const rolledBack = table.external ? undefined : await rolledBackAbove(scope.services.db, branch.id, newest - 1);
  return rolledBack?.get(newest)?.has(fingerprintOf(snapshot))
    ? `${files.path("snapshot", newest)} is one that was rolled back, so the files are an older copy`
    : undefined;
}

/** What storage lacks of the branch, as a clause; undefined if it holds all that was recorded, or more. */
export async function findLoss(scope: CatalogScope, state: TableState): Promise<string | undefined> {
  const files = filesOf(scope, state);
  // Before the listing, since writers add a snapshot before they name it here.
  const hinted = Number(await files.readPath(files.hint("snapshot", "LATEST")));
  const [schemas, snapshots] = await Promise.all([files.ids("schema"), files.ids("snapshot")]);
  const [newestSchema, newest = 0] = [schemas.at(-1), snapshots.at(-1)];
  if (newestSchema === undefined) return `${files.prefix}schema/ holds no schema file`;
  const top = newest > state.branch.headId ? await files.read("snapshot", newest) : undefined;
  if (top !== undefined && !parseWhole(top, parseSnapshotFile))
    return `${files.path("snapshot", newest)} is incomplete`;
  const isPartway = hinted > newest && newest !== state.branch.headId;
  const [ofSchema, ofHead] = await settleAll([schemaLoss(files, state, newestSchema), headLoss(scope, state, newest)]);
  return (
    ofSchema ?? ofHead ?? (isPartway ? `${files.path("snapshot", hinted)}, which LATEST names, is absent` : undefined)
  );
}

export function missingFiles(state: TableState, loss: string): MissingFiles {
  const { name } = branchResource(state, state.branch.name);
  return new MissingFiles(
    `Files of table ${name} are missing from ${state.table.location}: ${loss}. Is its storage mounted, or still ` +
      "being copied? If they are gone for good, an administrator can run `lakeward doctor --accept-loss`.",
  );
}

export async function requireFiles(scope: CatalogScope, state: TableState): Promise<void> {
  const loss = await findLoss(scope, state);
  if (loss) throw missingFiles(state, loss);
}
