import { eq } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { objects } from "../../db/schema/objects.ts";
import type { BranchRow } from "../../db/schema/tables.ts";
import { comparingSchemas } from "../../expression/schema-difference.ts";
import { inSlices, type Scheduler } from "../../paimon/slices.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { changeData } from "../core/definition-changes.ts";
import { type FeedEvent, renameEvent } from "../core/publish.ts";
import { branchRow } from "../state/branches.ts";
import { schemaOf } from "../state/table.ts";
import type { Effect } from "./effects.ts";
import type { Change, ChangeIntent } from "./intent.ts";

/** A truncation, or one or more commits that went past the server, whose partitions only their manifests tell. */
function headEvent(before: BranchRow, head: string | null): FeedEvent {
  const snapshot = head === null ? undefined : parseSnapshotFile(head);
  const ids = { snapshotId: snapshot?.id ?? 0, formerSnapshotId: before.headId };
  if (!snapshot || snapshot.id <= before.headId) return { type: "table.rolledBack", data: ids };
  const total = snapshot.totalRecordCount ?? -1;
  const recordChange = total >= 0 && before.recordCount >= 0n ? BigInt(total) - before.recordCount : undefined;
  return { type: "table.committed", data: { ...ids, commitKind: snapshot.commitKind, recordChange } };
}

async function eventOfEffect(
  scheduler: Scheduler,
  tx: Database,
  effect: Exclude<Effect, { do: "addBranch" | "renameTable" | "relistColumns" | "redefine" }>,
  before: BranchRow,
  change: Change,
): Promise<FeedEvent | undefined> {
  switch (effect.do) {
    case "setSchema": {
      const isForward = change.effects.some((other) => other.do === "forward");
      const matchBy = change.renumbered || isForward ? "name" : "id";
      const changes = await inSlices(scheduler, comparingSchemas(schemaOf(before), effect.schema, matchBy));
      if (isForward && changes.length === 0) return undefined;
      return { type: "table.altered", data: { schemaId: effect.schema.id, ...changeData(changes) } };
    }
    case "setHead":
    case "rewind":
    case "revive":
      return effect.head === before.head ? undefined : headEvent(before, effect.head);
    case "forward": {
      const source = await branchRow(tx, effect.sourceId);
      const data = { fromBranch: source.name, snapshotId: source.headId, formerSnapshotId: before.headId };
      return { type: "table.fastForwarded", data };
    }
    case "renameBranch":
      return { type: "branch.renamed", data: { toBranch: effect.name } };
    case "dropBranch":
      return { type: "branch.dropped" };
  }
}

async function eventsOfEffect(
  scheduler: Scheduler,
  tx: Database,
  effect: Effect,
  change: Change,
): Promise<FeedEvent[]> {
  if (effect.do === "relistColumns" || effect.do === "redefine") return [];
  if (effect.do === "addBranch") return [{ type: "branch.created", data: { branch: effect.name } }];
  if (effect.do === "renameTable") {
    const found = await tx.select({ name: objects.name }).from(objects).where(eq(objects.id, effect.databaseId));
    return found.map(({ name }) => renameEvent("TABLE", { database: name, object: effect.name }));
  }
  const before = await branchRow(tx, effect.branchId);
  const event = await eventOfEffect(scheduler, tx, effect, before, change);
  return event ? [{ type: event.type, data: { branch: before.name, ...event.data } }] : [];
}

/** The public events of a change, whichever protocol asked for it. Call it before the effects are applied. */
export async function feedEventsOf(
  scheduler: Scheduler,
  tx: Database,
  change: Change & Partial<ChangeIntent>,
): Promise<FeedEvent[]> {
  const events: FeedEvent[] = change.kind === "create" ? [{ type: "table.created" }] : [...(change.events ?? [])];
  for (const effect of change.effects) events.push(...(await eventsOfEffect(scheduler, tx, effect, change)));
  return events.map(({ type, data }) => ({ type, data: { ...data, fromStorage: change.fromStorage } }));
}
