import { and, asc, type Column, desc, eq, getTableColumns, gt, gte, lt, lte, ne, type SQL, sql } from "drizzle-orm";
import { displayName } from "../../access/caller.ts";
import { bytesOf, fillPage } from "../../db/large-pages.ts";
import { pageSize } from "../../db/paging.ts";
import { auditEntries } from "../../db/schema/audit.ts";
import type { AuditEntry, ListAuditEntriesResponse, operations } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { RawJson, type Renderable } from "../../paimon/json.ts";
import type { Context } from "../core/context.ts";
import { demandPrivilege } from "../core/objects/guard.ts";
import { aboutResource } from "./resource.ts";
import { sequenceEntries } from "./sequence.ts";
import { type StoredEntry, withholdContents } from "./withhold.ts";

export type AuditQuery = NonNullable<operations["listAuditEntries"]["parameters"]["query"]>;

type Filter = readonly [keyof AuditQuery, (column: Column, value: unknown) => SQL, Column];

const FILTERS: readonly Filter[] = [
  ["actor", eq, auditEntries.actor],
  ["operation", eq, auditEntries.operation],
  ["outcome", eq, auditEntries.outcome],
  ["catalog", eq, auditEntries.catalog],
  ["since", gte, auditEntries.time],
  ["until", lt, auditEntries.time],
];

const { members: _, ...COLUMNS } = getTableColumns(auditEntries);
const LISTED = { ...COLUMNS, outcome: sql<AuditEntry["outcome"]>`${auditEntries.outcome}` };

function positionOf(cursor: string, last: number): number {
  if (!/^\d{1,15}$/.test(cursor)) throw invalid("The cursor is not one that the audit log gave out.");
  if (Number(cursor) <= last) return Number(cursor);
  throw invalid(`The cursor is past the log's end, ${last}. If the database was restored, start again without one.`);
}

function render(row: StoredEntry): Renderable<AuditEntry> {
  const { position, time, actor, operation, outcome, catalog, resourceType, resourceName, requestId } = row;
  return {
    cursor: String(position),
    time,
    actor: actor || null,
    operation,
    outcome,
    catalog,
    resourceType,
    resourceName,
    requestId,
    detail: new RawJson(row.detail),
  };
}

export async function listAuditEntries(
  context: Context,
  query: AuditQuery,
): Promise<Renderable<ListAuditEntriesResponse>> {
  demandPrivilege(context, "AUDIT");
  const { db } = context.services;
  const { position } = auditEntries;
  const last = await sequenceEntries(db);
  const from = query.cursor ? positionOf(query.cursor, last) : undefined;
  const ascending = query.order !== "desc";
  const beyond = from === undefined ? undefined : (ascending ? gt : lt)(position, from);
  const wanted = { ...query, actor: query.actor && displayName(query.actor).trim() };
  const filters = FILTERS.map(([name, test, column]) =>
    wanted[name] === undefined ? undefined : test(column, wanted[name]),
  );
  const about = query.resource === undefined ? undefined : await aboutResource(db, query.resource);
  const matching = db
    .select({ ...LISTED, bytes: bytesOf(auditEntries.detail, auditEntries.resourceName, auditEntries.feedData) })
    .from(auditEntries)
    .where(and(lte(position, last), ne(auditEntries.outcome, "observed"), beyond, about, ...filters));
  const { rows, isFull } = await fillPage(matching, ascending ? asc(position) : desc(position), pageSize(query));

  // A client that follows the log moves past what its filters left out, so that it does not search the same entries
  // again.
  const reached = ascending && !isFull ? last : (rows.at(-1)?.position ?? from);
  return {
    entries: (await withholdContents(context, rows)).map(render),
    cursor: reached ? String(reached) : null,
    more: isFull,
  };
}
