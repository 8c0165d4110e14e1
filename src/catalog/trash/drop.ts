import { and, eq, type SQL } from "drizzle-orm";
import { displayName } from "../../access/caller.ts";
import { lackingIn } from "../../access/visibility.ts";
import { readClock } from "../../db/clock.ts";
import type { Database } from "../../db/database.ts";
import { type ObjectRow, objects } from "../../db/schema/objects.ts";
import { type CatalogError, type ErrorResource, invalid } from "../../paimon/errors.ts";
import { auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { attemptBriefly } from "../core/failures.ts";
import { liveChildren } from "../core/objects/find.ts";
import { demand, objectOf, refusal, resourceOf, type Target } from "../core/objects/guard.ts";
import { checkNoTableMoving } from "../core/objects/pending-renames.ts";
import type { Precondition } from "../core/objects/write.ts";
import { lockLive } from "../core/objects/write.ts";
import { auditWithMembers } from "./audit-members.ts";
import { writeDropMarks } from "./drop-marks.ts";
import { droppedWith, recordDrops } from "./drops.ts";
import { publishDrop } from "./events.ts";

export function protectedFromDrop(resource: ErrorResource): CatalogError {
  const what = `${resource.type.toLowerCase()} ${resource.name}`;
  return invalid(`The ${what} is protected from drop. An administrator can lift the protection.`, resource);
}

/** Dropping a database drops all that it holds, since the protocol has no cascade flag. */
async function checkContents(context: CatalogContext, tx: Database, database: ObjectRow): Promise<void> {
  const first = (where: SQL): Promise<ObjectRow[]> =>
    tx
      .select()
      .from(objects)
      .where(and(liveChildren(database.id), where))
      .limit(1);
  const [denied] = await first(lackingIn(context, database, "DROP"));
  if (denied) throw refusal(context, "DROP on everything", resourceOf(database));
  const [object] = await first(eq(objects.protected, true));
  if (object) throw protectedFromDrop(resourceOf({ database, object }));
  await checkNoTableMoving(tx, database);
}

/** Moves the object to the trash. Its files, history and grants stay until it is purged. */
export async function dropObject(context: CatalogContext, target: Target, precondition?: Precondition): Promise<void> {
  demand(context, target, "DROP");
  const { services, catalog } = context;
  await services.db.transaction(async (tx) => {
    await precondition?.(tx);
    const object = await lockLive(tx, target, "update");
    if (object.kind === "DATABASE") await checkContents(context, tx, object);
    if (object.protected) throw protectedFromDrop(resourceOf(target));
    await recordDrops(tx, object, services.newId());
    const droppedAt = await readClock(tx);
    const purgeAt = droppedAt + catalog.trashRetentionSeconds * 1_000;
    const droppedBy = displayName(context.caller.user);
    await tx.update(objects).set({ droppedAt, droppedBy, purgeAt }).where(eq(objects.id, object.id));
    const entry = auditEntry(context, resourceOf(target), { id: object.id });
    await auditWithMembers(tx, { ...entry, event: "dropped" }, droppedWith(object));
    await publishDrop(tx, entry, object);
  });
  await attemptBriefly(services, "mark a drop", () => writeDropMarks(services, droppedWith(objectOf(target)), true));
}
