import type { SQL } from "drizzle-orm";
import { displayName } from "../../access/caller.ts";
import type { Database } from "../../db/database.ts";
import type { Replica } from "../../db/replica.ts";
import { auditEntries } from "../../db/schema/audit.ts";
import type { ChangeType } from "../../db/schema/events.ts";
import type { ErrorResource } from "../../paimon/errors.ts";
import { stringifyJson } from "../../paimon/json.ts";
import type { CatalogContext, CatalogScope, Context } from "./context.ts";

export type AuditEntry = Omit<
  typeof auditEntries.$inferSelect,
  "id" | "position" | "share" | "ordinal" | "objectId" | "members" | "event" | "branchId" | `feed${string}`
> & {
  objectId?: string | null;
  /** Unless it is given, a change to an object is `altered`, so that none goes without an event. */
  event?: ChangeType | null;
  branchId?: string | null;
  /** Not stored, here or in an intent. */
  onWritten?: (() => void) | undefined;
};

/** Who is named for what the server does by itself. No user's name can hold a colon. */
export const SERVER_ACTOR = "system:lakeward";

/** `detail` must be small and hold no secret. */
export function auditEntry(
  context: Context | CatalogContext,
  resource: ErrorResource,
  detail: object = {},
): AuditEntry {
  return {
    time: context.services.now(),
    actor: displayName(context.caller.user),
    operation: context.operation,
    outcome: "changed",
    catalog: "catalog" in context ? context.catalog.name : null,
    resourceType: resource.type,
    resourceName: resource.name,
    objectId: resource.id ?? null,
    requestId: context.requestId,
    detail: stringifyJson(detail),
    onWritten: context.onChange,
  };
}

export function serverEntry(
  { services, catalog }: Pick<CatalogScope, "services"> & Partial<CatalogScope>,
  operation: string,
  resource: ErrorResource,
  detail: object = {},
): AuditEntry {
  return {
    time: services.now(),
    actor: SERVER_ACTOR,
    operation,
    outcome: "changed",
    catalog: catalog?.name ?? null,
    resourceType: resource.type,
    resourceName: resource.name,
    objectId: resource.id ?? null,
    requestId: services.newId(),
    detail: stringifyJson(detail),
  };
}

/** For the event of a change that is not audited, since it only follows storage or another change. */
export function observation(replica: Replica, objectId: string): AuditEntry {
  const unnamed = { operation: "", catalog: null, resourceType: null, resourceName: null, requestId: "", detail: "{}" };
  return { ...unnamed, time: replica.now(), actor: SERVER_ACTOR, outcome: "observed", objectId };
}

/** Writes the entry with its change event. Call it in the transaction that makes the change. */
export function audit(tx: Database, entry: AuditEntry, members?: SQL): Promise<void> {
  return auditAll(tx, [entry], members);
}

/** The same for several, in one statement. */
export async function auditAll(tx: Database, entries: readonly AuditEntry[], members?: SQL): Promise<void> {
  const rows = entries.map(({ onWritten: _, ...entry }) => {
    const event: ChangeType | null = entry.outcome === "changed" && entry.objectId ? "altered" : null;
    return { event, ...entry, members };
  });
  await tx.insert(auditEntries).values(rows);
  for (const { onWritten } of entries) onWritten?.();
}

const NAMED_IN_AUDIT = 20;

/** Fields of an audit detail, which must stay small: none for an empty list, and a count for one that is cut short. */
export function auditList(key: string, items: readonly unknown[]): Record<string, unknown> {
  if (items.length === 0) return {};
  if (items.length <= NAMED_IN_AUDIT) return { [key]: items };
  return { [key]: items.slice(0, NAMED_IN_AUDIT), [`${key}Count`]: items.length };
}
