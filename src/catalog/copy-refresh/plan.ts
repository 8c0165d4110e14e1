import { and, eq } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { type CopyRow, copies } from "../../db/schema/copies.ts";
import type { Statement } from "../../engines/driver.ts";
import { refreshStatement } from "../../engines/refresh.ts";
import { counted } from "../../expression/quantities.ts";
import type { EngineKind } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { parseStored, stringifyJson, utf8 } from "../../paimon/json.ts";
import { type PartitionScope, scopeOf } from "../../paimon/predicate/partition-scope.ts";
import { definitionOf, SCHEMA_VERSION, type StoredSchema, serializeSchema } from "../../paimon/schema/table-schema.ts";
import { markOf } from "../copies/age.ts";
import { copyDefinition } from "../copies/definition.ts";
import { tableObstacle } from "../copies/obstacles.ts";
import { basisOf, fitsBasis, type RuleSet } from "../copies/rule-set.ts";
import type { CatalogScope } from "../core/context.ts";
import { findCopy, type Published, publishedOf, type SourceMark, warehouseOfCopy } from "../state/copies.ts";
import { BranchFiles } from "../state/files.ts";
import { schemaOf, type TableState } from "../state/table.ts";
import { requireOwner } from "../state/warehouses/ownership.ts";
import { changedPartitions } from "./changed-partitions.ts";

/** One attempt to refresh a copy. */
export interface RefreshPlan {
  readonly id: string;
  /** The text of the one snapshot of the table that it reads. */
  readonly head: string | null;
  readonly source: SourceMark;
  readonly readAt: number;
  readonly schema: StoredSchema;
  /** Absent if it replaces everything. */
  readonly partial?: PartitionScope & { readonly ontoPlanId: string };
}

export interface PreparedRefresh extends Omit<Statement, "catalogOptions"> {
  readonly planId: string;
  readonly summary: string;
  /** Call it in the transaction that issues the job's token. */
  record(tx: Database): Promise<void>;
}

export const COPY_GONE = "Its copy is no longer wanted.";

export function describeScope({ partial }: RefreshPlan): string {
  return partial ? `${counted(partial.values.length, "partition")} of a protected copy` : "a protected copy in full";
}

/** The copy that a job is for, unless it has been retired or soon will be. */
export async function copyToRefresh(db: Database, id: string, source: TableState): Promise<CopyRow | undefined> {
  const copy = await findCopy(db, id);
  return copy && !copy.isRetired && fitsBasis(copy, schemaOf(source.branch)) ? copy : undefined;
}

/** An engine takes the newest schema on storage for that of its commit, so the one that it is to write must be that. */
async function schemaToWrite(scope: CatalogScope, copy: CopyRow, source: StoredSchema): Promise<StoredSchema> {
  const files = new BranchFiles(scope, copy.location);
  const definition = copyDefinition(parseStored<RuleSet>(copy.rules), source);
  const newest = await files.newestSchema();
  if (newest && stringifyJson(definitionOf(newest)) === stringifyJson(definition)) return newest;
  const id = newest ? newest.id + 1 : 0;
  const { highestFieldId } = source;
  const schema = { ...definition, version: SCHEMA_VERSION, id, highestFieldId, timeMillis: scope.services.now() };
  await files.store.write(`${files.root}/${files.path("schema", id)}`, utf8.encode(serializeSchema(schema)));
  return schema;
}

async function noteUnchanged(db: Database, copy: CopyRow, published: Published): Promise<void> {
  const isUnchanged = and(eq(copies.id, copy.id), eq(copies.published, copy.published ?? ""));
  await db
    .update(copies)
    .set({ published: stringifyJson(published) })
    .where(isUnchanged);
}

/**
 * Plans the refresh from the table as it is now. Undefined if no row has changed, which it then records.
 * @param now On the database's clock.
 */
export async function prepareRefresh(
  scope: CatalogScope,
  copy: CopyRow,
  source: TableState,
  kind: EngineKind,
  now: number,
): Promise<PreparedRefresh | undefined> {
  const { db } = scope.services;
  const obstacle = tableObstacle(scope, source);
  if (obstacle) throw invalid(obstacle);
  await requireOwner(scope, warehouseOfCopy(copy));
  const reading = { source: markOf(source.branch), readAt: now };
  const published = publishedOf(copy);
  const changed = published && (await changedPartitions(scope, source, published.source));
  if (published && changed?.length === 0) return void (await noteUnchanged(db, copy, { ...published, ...reading }));

  const table = schemaOf(source.branch);
  const schema = await schemaToWrite(scope, copy, table);
  const masks = new Map(parseStored<RuleSet>(copy.rules).masks);
  const some = changed && published?.schema.id === schema.id && scopeOf(table, schema.partitionKeys, masks, changed);
  const plan: RefreshPlan = {
    ...{ id: scope.services.newId(), head: source.branch.head, ...reading, schema },
    ...(some && { partial: { ...some, ontoPlanId: published.planId } }),
  };
  const planned = {
    plan: stringifyJson(plan),
    basis: stringifyJson(basisOf(table)),
    hasAskedRules: false,
    staged: null,
  };
  return {
    ...refreshStatement(kind, schema.fields),
    planId: plan.id,
    summary: `Refreshing ${describeScope(plan)}.`,
    record: async (tx) => void (await tx.update(copies).set(planned).where(eq(copies.id, copy.id))),
  };
}
