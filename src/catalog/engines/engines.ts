import { eq, gt } from "drizzle-orm";
import { type Page, type PageRequest, readPage } from "../../db/paging.ts";
import { type EngineRow, engines } from "../../db/schema/engines.ts";
import type { Engine } from "../../generated/types.ts";
import { notFound } from "../../paimon/errors.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { Context } from "../core/context.ts";
import { demandAdmin } from "../core/objects/guard.ts";
import { refuseDeleteWhileUsed } from "./in-use.ts";
import { chooseEngine } from "./open.ts";
import { probeEngine } from "./probe.ts";

/** Anyone who writes a policy must name an engine, but only an administrator is shown where it is. */
export function describeEngine({ caller }: Context, row: Omit<EngineRow, "id">): Engine {
  const { name, kind, maxJobs, url, catalogUri, token } = row;
  return { name, kind, maxJobs, ...(caller.admin && { url, catalogUri, hasToken: token !== null }) };
}

export function listEngines(context: Context, request: PageRequest): Promise<Page<Engine>> {
  return readPage(
    request,
    (after, limit) =>
      context.services.db
        .select({ key: engines.name, row: engines })
        .from(engines)
        .where(gt(engines.name, after))
        .orderBy(engines.name)
        .limit(limit),
    ({ row }) => describeEngine(context, row),
  );
}

export async function testEngine(context: Context, name: string): Promise<void> {
  demandAdmin(context);
  await probeEngine(context.services, await chooseEngine(context.services.db, name));
}

export async function deleteEngine(context: Context, name: string): Promise<void> {
  demandAdmin(context);
  const { db } = context.services;
  const { id } = await chooseEngine(db, name);
  await db.transaction(async (tx) => {
    // A policy or a job that would name the engine waits for this lock.
    const [engine] = await tx.select().from(engines).where(eq(engines.id, id)).for("update");
    if (!engine) throw notFound("ENGINE", name);
    await refuseDeleteWhileUsed(tx, engine);
    await tx.delete(engines).where(eq(engines.id, id));
    await audit(tx, auditEntry(context, { type: "ENGINE", name }, { kind: engine.kind, url: engine.url }));
  });
}
