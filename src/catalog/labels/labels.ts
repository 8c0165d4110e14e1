import { and, eq, gt, type SQL } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { bytesOf, largePage } from "../../db/large-pages.ts";
import type { Page, PageRequest } from "../../db/paging.ts";
import { labels } from "../../db/schema/labels.ts";
import type { Label, LabelKey } from "../../generated/types.ts";
import { invalid, notFound } from "../../paimon/errors.ts";
import { parseStored, utf8 } from "../../paimon/json.ts";
import { quote } from "../../paimon/json-object.ts";
import { trim } from "../../paimon/types/java-text.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { isStorable } from "../core/names.ts";
import { objectOf, resourceOf } from "../core/objects/guard.ts";
import { lockLive } from "../core/objects/write.ts";
import { publish } from "../core/publish.ts";
import { type EntityName, fieldIdOf, resolveEntity } from "./entity.ts";

const MAX_VALUE_BYTES = 64 * 1024;

type Place = Pick<typeof labels.$inferSelect, "objectId" | "fieldId">;

function isAt({ objectId, fieldId }: Place): SQL | undefined {
  return and(eq(labels.objectId, objectId), eq(labels.fieldId, fieldId));
}

function checkKey(key: string): void {
  if (trim(key) === "") throw invalid("A label's key must not be blank.");
  if (!isStorable(key)) throw invalid(`The label key ${quote(key)} holds a NUL character or half a surrogate pair.`);
}

async function readLabels(
  context: CatalogContext,
  { entityType, entityName }: EntityName,
  which: SQL | undefined,
  request: PageRequest,
): Promise<Page<Label>> {
  const { db } = context.services;
  const entity = await resolveEntity(context, { entityType, entityName }, "read");
  const place = { objectId: objectOf(entity.target).id, fieldId: await fieldIdOf(db, entity) };
  const query = db
    .select({ key: labels.key, value: labels.value, bytes: bytesOf(labels.value) })
    .from(labels)
    .where(and(isAt(place), which));
  const { items, nextPageToken } = await largePage(query, labels.key, request, ({ key }) => key);
  return {
    items: items.map(({ key, value }) => ({ entityType, entityName, key, value: parseStored<string>(value) })),
    nextPageToken,
  };
}

/** Only those on this very entity: a table's do not include its columns'. */
export async function listLabels(context: CatalogContext, request: EntityName & PageRequest): Promise<Page<Label>> {
  const after = request.pageToken ? gt(labels.key, request.pageToken) : undefined;
  return readLabels(context, request, after, request);
}

export async function getLabel(context: CatalogContext, name: LabelKey): Promise<Label> {
  checkKey(name.key);
  const [label] = (await readLabels(context, name, eq(labels.key, name.key), {})).items;
  if (!label) throw notFound("LABEL", name.key);
  return label;
}

/** @param write Answers the rows that it changed. */
async function changeLabel(
  context: CatalogContext,
  name: LabelKey,
  type: "label.set" | "label.removed",
  write: (tx: Database, place: Place) => Promise<unknown[]>,
): Promise<void> {
  checkKey(name.key);
  const entity = await resolveEntity(context, name, "alter");
  await context.services.db.transaction(async (tx) => {
    const { id: objectId } = await lockLive(tx, entity.target, "key share");
    const changed = await write(tx, { objectId, fieldId: await fieldIdOf(tx, entity, true) });
    const detail = { key: name.key, column: entity.column.join(".") || undefined };
    if (changed.length === 0) return;
    const entry = auditEntry(context, resourceOf(entity.target), detail);
    await audit(tx, entry);
    await publish(tx, entry, objectId, [{ type, data: { label: name.key, column: detail.column } }]);
  });
}

export async function upsertLabel(context: CatalogContext, label: Label): Promise<void> {
  if (label.value.length > MAX_VALUE_BYTES || utf8.encode(label.value).length > MAX_VALUE_BYTES) {
    throw invalid(`The value of label ${quote(label.key)} is over the limit of ${MAX_VALUE_BYTES} bytes.`);
  }
  const value = JSON.stringify(label.value);
  await changeLabel(context, label, "label.set", (tx, place) =>
    tx
      .insert(labels)
      .values({ ...place, key: label.key, value })
      .onConflictDoUpdate({ target: [labels.objectId, labels.fieldId, labels.key], set: { value } })
      .returning({ key: labels.key }),
  );
}

/** Succeeds whether or not the entity has the label. */
export async function deleteLabel(context: CatalogContext, name: LabelKey): Promise<void> {
  await changeLabel(context, name, "label.removed", (tx, place) =>
    tx
      .delete(labels)
      .where(and(isAt(place), eq(labels.key, name.key)))
      .returning({ key: labels.key }),
  );
}
