import { and, eq } from "drizzle-orm";
import { isAnyOf } from "../../db/lists.ts";
import { type CopyRow, copies, copySettings } from "../../db/schema/copies.ts";
import type { Finding } from "../../generated/types.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { orReason } from "../core/failures.ts";
import { MAIN } from "../core/names.ts";
import { resourceOf } from "../core/objects/guard.ts";
import { liveCopiesOf, publishedOf, requestSurvey, retireCopies, warehouseOfCopy } from "../state/copies.ts";
import { BranchFiles } from "../state/files.ts";
import type { TableState } from "../state/table.ts";
import { requireOwner } from "../state/warehouses/ownership.ts";
import { missingLiveFiles } from "../warehouses/move/live-files.ts";
import { deleteStrayCopy, strayCopies } from "../warehouses/stray-copies.ts";
import type { Check } from "./check.ts";
import { damagedHistory } from "./file-checks.ts";

/** The first file that is missing or damaged, of those that readers, the next refresh and the sweep need. */
async function faultyFile(context: CatalogContext, copy: CopyRow): Promise<string | undefined> {
  const files = new BranchFiles(context, copy.location);
  for await (const path of damagedHistory(files)) return path;
  const published = publishedOf(copy);
  if (!published) return undefined;
  const { head, schema } = published;
  const headId = Number(parseSnapshotFile(head).id);
  if ((await files.read("snapshot", headId)) !== head) return files.path("snapshot", headId);
  if (!(await files.has("schema", schema.id))) return files.path("schema", schema.id);
  for await (const { file } of missingLiveFiles(context.services, files, [head])) return file;
  return undefined;
}

/** Each is made anew in another directory, so no damaged file can be in the way. */
async function replaceCopies(context: CatalogContext, source: TableState, damaged: readonly CopyRow[]): Promise<void> {
  for (const warehouse of new Set(damaged.map(warehouseOfCopy))) await requireOwner(context, warehouse);
  const ids = damaged.map(({ id }) => id);
  await context.services.db.transaction(async (tx) => {
    await requestSurvey(tx, eq(copySettings.tableId, source.table.id));
    await retireCopies(tx, isAnyOf(copies.id, ids, "uuid"));
    await audit(tx, auditEntry(context, resourceOf(source), { problem: "damagedCopy", copies: ids }));
  });
}

export const damagedCopies: Check = async (context, state) => {
  if (state.branch.name !== MAIN) return undefined;
  const { db } = context.services;
  const isLive = liveCopiesOf(state.table.id);
  const damaged = new Map<CopyRow, string>();
  for (const copy of await db.select().from(copies).where(isLive).orderBy(copies.id)) {
    const file = await faultyFile(context, copy);
    if (file === undefined) continue;
    // The files of a copy that has been refreshed or retired meanwhile may have been swept.
    const [now] = await db
      .select()
      .from(copies)
      .where(and(isLive, eq(copies.id, copy.id)));
    if (now?.published === copy.published) damaged.set(copy, file);
  }
  if (damaged.size === 0) return undefined;
  const faults = [...damaged].map(
    ([{ location }, file]) => `In its protected copy ${location}, ${file} is missing or damaged.`,
  );
  return {
    problem: "damagedCopy",
    detail: faults.join(" "),
    repair: () => replaceCopies(context, state, [...damaged.keys()]),
  };
};

export async function examineStrayCopies(
  context: CatalogContext,
  warehouse: string,
  repair = false,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const subject of await strayCopies(context, warehouse)) {
    const failure = repair && (await orReason(() => deleteStrayCopy(context, warehouse, subject)));
    const detail = "The database knows no protected copy here, so rows that are deleted from its table stay in it.";
    findings.push({
      ...{ catalog: context.catalog.name, subject, problem: "strayCopy", repaired: repair && !failure },
      detail: failure ? `${detail} The repair failed: ${failure.message}` : detail,
    });
  }
  return findings;
}
