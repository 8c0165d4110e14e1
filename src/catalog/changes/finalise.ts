import { eq, sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import type { Replica } from "../../db/replica.ts";
import { objects } from "../../db/schema/objects.ts";
import { tables } from "../../db/schema/tables.ts";
import { type AuditEntry, audit, observation } from "../core/audit.ts";
import type { Precondition } from "../core/objects/write.ts";
import { publish } from "../core/publish.ts";
import { applyEffect } from "./effects.ts";
import { eventOf } from "./event.ts";
import { feedEventsOf } from "./feed-events.ts";
import type { Change, ChangeIntent } from "./intent.ts";
import { type Lease, release } from "./lease.ts";

async function touch(tx: Database, tableId: string, { time, actor }: AuditEntry): Promise<void> {
  const updatedAt = sql`greatest(${objects.updatedAt}, ${time})`;
  await tx.update(objects).set({ updatedAt, updatedBy: actor }).where(eq(objects.id, tableId));
}

/**
 * Ends a change whose files are written, in one transaction: releases the table, applies the effects and writes the
 * audit entry and the events. False, with nothing done, if the lease is no longer the caller's.
 */
export function finaliseChange(
  replica: Replica,
  lease: Lease,
  change: Change & Partial<ChangeIntent>,
  precondition?: Precondition,
): Promise<boolean> {
  return replica.db.transaction(async (tx) => {
    if (!(await release(tx, lease))) return false;
    await precondition?.(tx);
    const { mark } = change;
    if (mark && !mark.guest) await tx.update(tables).set({ lastChange: mark.id }).where(eq(tables.id, lease.tableId));
    const entry = change.audit ?? observation(replica, lease.tableId);
    await publish(tx, entry, lease.tableId, await feedEventsOf(replica, tx, change));
    for (const effect of change.effects) await applyEffect(tx, lease.tableId, effect, change);
    if (change.audit && change.effects.some((effect) => effect.do === "setSchema"))
      await touch(tx, lease.tableId, change.audit);
    await audit(tx, { ...entry, objectId: lease.tableId, ...eventOf(change) });
    return true;
  });
}
