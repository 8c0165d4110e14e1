import { and, eq, isNull, sql } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import { copies, copySettings } from "../../db/schema/copies.ts";
import { type EngineRow, engines } from "../../db/schema/engines.ts";
import { jobs } from "../../db/schema/jobs.ts";
import type { CopySettings, ProtectedCopies } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { tableObstacle } from "../copies/obstacles.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { attempt } from "../core/failures.ts";
import { resourceOf } from "../core/objects/guard.ts";
import { lockLive } from "../core/objects/write.ts";
import { chooseEngine } from "../engines/open.ts";
import { openToManage } from "../policies/attach.ts";
import { copySettingsOf, liveCopiesOf, retireCopies } from "../state/copies.ts";
import { policyFor } from "../state/maintenance-policy.ts";
import type { TableRef } from "../state/ref.ts";
import type { TableState } from "../state/table.ts";
import { getProtectedCopies } from "./status.ts";
import { surveyTable } from "./survey.ts";

async function engineFor({ services: { db } }: CatalogContext, source: TableState, name?: string): Promise<EngineRow> {
  const id = (await copySettingsOf(db, source.table.id))?.engineId ?? (await policyFor(db, source))?.engineId;
  const [usual] = id ? await db.select().from(engines).where(eq(engines.id, id)) : [];
  return chooseEngine(db, name ?? usual?.name);
}

/** Setting them again forgets a refresh that failed, and has it tried at once, on the engine that is named now. */
export async function setCopySettings(
  context: CatalogContext,
  ref: TableRef,
  request: CopySettings,
): Promise<ProtectedCopies> {
  const { services } = context;
  const source = await openToManage(context, ref);
  const resource = resourceOf(source);
  const obstacle = tableObstacle(context, source);
  if (obstacle) throw invalid(`Table ${resource.name} can have no protected copies. ${obstacle}`, resource);
  const engine = await engineFor(context, source, request.engine);
  const tableId = source.table.id;
  const values = { maxAge: request.maxAgeSeconds, engineId: engine.id, surveyedIn: sql`gen_random_uuid()` };
  const [settings] = await services.db.transaction(async (tx) => {
    await lockLive(tx, source, "key share");
    const stored = await tx
      .insert(copySettings)
      .values({ tableId, ...values })
      .onConflictDoUpdate({ target: copySettings.tableId, set: values })
      .returning();
    const isWaiting = and(eq(jobs.task, "refreshCopy"), eq(jobs.state, "queued"), isNull(jobs.handle));
    await tx
      .update(jobs)
      .set({ engineId: engine.id, nextAt: databaseNow, cause: null })
      .where(and(eq(jobs.tableId, tableId), isWaiting));
    // The next sweep was timed by the former maximum age.
    const sweepAt = sql`case when ${copies.sweepAt} is not null then ${databaseNow} end`;
    await tx
      .update(copies)
      .set({ failures: 0, cause: null, restUntil: 0, dueAt: databaseNow, sweepAt })
      .where(liveCopiesOf(tableId));
    await audit(tx, auditEntry(context, resource, { maxAgeSeconds: values.maxAge, engine: engine.name }));
    return stored;
  });
  if (settings) await attempt(services, "survey a table's readers", () => surveyTable(services, settings));
  return getProtectedCopies(context, ref);
}

export async function deleteCopySettings(context: CatalogContext, ref: TableRef): Promise<void> {
  const source = await openToManage(context, ref);
  await context.services.db.transaction(async (tx) => {
    const [settings] = await tx.delete(copySettings).where(eq(copySettings.tableId, source.table.id)).returning();
    if (!settings) return;
    await retireCopies(tx, liveCopiesOf(source.table.id));
    await audit(tx, auditEntry(context, resourceOf(source), { formerMaxAgeSeconds: settings.maxAge }));
  });
}
