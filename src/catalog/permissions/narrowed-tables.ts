import { and, eq, gt, isNull, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { alias, type PgTable } from "drizzle-orm/pg-core";
import { ADMIN_ROLE, type Caller, type Grant } from "../../access/caller.ts";
import { type CallerAt, holds, holdsColumnGrant, isLive, mayManage, type Securable } from "../../access/rights.ts";
import type { Database } from "../../db/database.ts";
import { isAnyOf } from "../../db/lists.ts";
import { copySettings } from "../../db/schema/copies.ts";
import { grants, policies } from "../../db/schema/grants.ts";
import { maskBindings } from "../../db/schema/hive.ts";
import { objects } from "../../db/schema/objects.ts";
import { groupBy } from "../../expression/groups.ts";
import type { Rule } from "../../generated/types.ts";
import { parseStored } from "../../paimon/json.ts";
import type { Context } from "../core/context.ts";
import { fromRow } from "../state/policies/policy.ts";
import { columnGrantRule, functionRule, policyRule } from "./rule-views.ts";

/** A table that has rules. Whoever holds a principal of a rule and one of `using`, but none of `managing`, needs trust. */
export interface NarrowedTable {
  readonly id: string;
  readonly names: { readonly catalog: string; readonly database: string; readonly table: string };
  readonly rules: readonly Rule[];
  /** The principals that may read or write it. */
  readonly using: readonly string[];
  /** Those of them that may read it. */
  readonly reading: readonly string[];
  /** The principals that may lift its rules. */
  readonly managing: readonly string[];
  readonly hasCopies: boolean;
}

const databases = alias(objects, "databases");
const catalogs = alias(objects, "catalog_objects");

/** The next ids of tables that have a rule, in ascending order. Those in the trash are among them. */
export async function narrowedTableIds(db: Database, after: string | undefined, limit: number): Promise<string[]> {
  const idsIn = (table: PgTable, id: SQLWrapper, where?: SQL): SQL =>
    sql`(select distinct ${id} as id from ${table} where ${and(where, after ? gt(id, after) : undefined) ?? sql`true`}
      order by 1 limit ${limit})`;
  const sources = [
    idsIn(policies, policies.tableId),
    idsIn(maskBindings, maskBindings.tableId),
    idsIn(grants, grants.objectId, eq(grants.scope, "columns")),
  ];
  const rows = await db
    .select({ id: sql<string>`id` })
    .from(sql`(${sql.join(sources, sql` union `)}) as ruled`)
    .orderBy(sql`id`)
    .limit(limit);
  return rows.map(({ id }) => id);
}

/** Each principal that has one of the grants or owns the table, as a caller who holds nothing else. */
function claimants(table: Securable, stored: readonly Grant[]): Caller[] {
  const byPrincipal = groupBy(stored, ({ principal }) => principal);
  return [...new Set([ADMIN_ROLE, table.owner, ...byPrincipal.keys()])].map((principal) => ({
    user: principal,
    principals: [principal],
    admin: principal === ADMIN_ROLE,
    trusted: false,
    holdings: [
      {
        grants: groupBy(byPrincipal.get(principal) ?? [], ({ objectId }) => objectId),
        narrowedOn: new Set(),
        privileges: [],
      },
    ],
  }));
}

/** Those of the tables that are not in the trash, by id. */
export async function narrowedTables(
  { services: { db }, time }: Pick<Context, "services" | "time">,
  ids: string[],
): Promise<NarrowedTable[]> {
  const rows = await db
    .select({
      table: objects,
      databaseId: databases.id,
      database: databases.name,
      catalog: catalogs.name,
      copied: copySettings.tableId,
    })
    .from(objects)
    .innerJoin(databases, eq(databases.id, objects.parentId))
    .innerJoin(catalogs, eq(catalogs.id, objects.catalogId))
    .leftJoin(copySettings, eq(copySettings.tableId, objects.id))
    .where(and(isAnyOf(objects.id, ids, "uuid"), isNull(objects.droppedAt), isNull(databases.droppedAt)))
    .orderBy(objects.id);
  const places = new Set(rows.flatMap(({ table, databaseId }) => [table.id, databaseId, table.catalogId]));
  const [granted, ruled, masked] = await Promise.all([
    db
      .select()
      .from(grants)
      .where(isAnyOf(grants.objectId, [...places], "uuid"))
      .orderBy(grants.principal),
    db
      .select()
      .from(policies)
      .where(isAnyOf(policies.tableId, ids, "uuid"))
      .orderBy(policies.principal, policies.onColumn),
    db
      .select()
      .from(maskBindings)
      .where(isAnyOf(maskBindings.tableId, ids, "uuid")),
  ]);
  const grantsOn = groupBy(granted, ({ objectId }) => objectId);
  const policiesOn = groupBy(ruled, ({ tableId }) => tableId);
  const masksOn = groupBy(masked, ({ tableId }) => tableId);

  return rows.map(({ table, databaseId, database, catalog, copied }) => {
    const stored = [table.id, databaseId, table.catalogId].flatMap((id) => grantsOn.get(id) ?? []);
    const callers = claimants(table, stored);
    const those = (test: (callerAt: CallerAt) => boolean): string[] =>
      callers.filter((caller) => test({ caller, time })).map(({ user }) => user);
    return {
      id: table.id,
      names: { catalog, database, table: table.name },
      rules: [
        ...(policiesOn.get(table.id) ?? []).map(fromRow).map(policyRule),
        ...stored.flatMap(({ principal, columns, expiresAt }) =>
          columns ? columnGrantRule(principal, parseStored(columns), isLive({ expiresAt }, time)) : [],
        ),
        ...(masksOn.get(table.id) ?? []).map(({ onColumn }) => functionRule(parseStored(onColumn))),
      ],
      using: those((who) => holds(who, table, "SELECT", "UPDATE") || holdsColumnGrant(who, table)),
      hasCopies: copied !== null,
      reading: those((who) => holds(who, table, "SELECT") || holdsColumnGrant(who, table)),
      managing: those((who) => mayManage(who, table)),
    };
  });
}
