import { and, eq, gt, not, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { type Caller, type Grant, PUBLIC_ROLE } from "../../access/caller.ts";
import { isLive, mayManage } from "../../access/rights.ts";
import { bytesOf, readLargePage } from "../../db/large-pages.ts";
import { isAnyOf } from "../../db/lists.ts";
import type { Page, PageRequest } from "../../db/paging.ts";
import { copySettings } from "../../db/schema/copies.ts";
import { grants, policies } from "../../db/schema/grants.ts";
import { maskBindings } from "../../db/schema/hive.ts";
import { type ObjectKind, objects } from "../../db/schema/objects.ts";
import type { PermissionResource, ReachEntry, ReachKind, Rule } from "../../generated/types.ts";
import { parseStored } from "../../paimon/json.ts";
import type { Context } from "../core/context.ts";
import { toAssignment } from "./grants.ts";
import { columnGrantRule, functionRule, policyRule } from "./rule-views.ts";

interface Holder {
  readonly caller: Caller;
  /** Whose entries are listed. */
  readonly principals: readonly string[];
}

/** One row of any source. `terms` holds a grant's columns or a policy's rule. */
interface Held extends Grant {
  readonly kind: ReachKind;
  readonly onColumn: string;
  readonly terms: string | null;
}

interface Place {
  readonly objectKind: ObjectKind;
  readonly catalog: string;
  readonly database: string;
  readonly member: string;
  readonly inTrash: boolean;
  readonly hasCopies: boolean;
  readonly catalogId: string;
  readonly parentId: string | null;
  readonly owner: string;
}

const parents = alias(objects, "parents");
const catalogs = alias(objects, "catalog_objects");
const COLUMNS = sql`(kind, object_id, scope, principal, access, on_column, terms, expires_at)`;

/** Queries whose rows have `COLUMNS`. A column grant is both a grant and a rule. */
function sourcesOf({ principals, caller }: Holder): Record<ReachKind, SQL[]> {
  const owned = isAnyOf(objects.owner, principals);
  const granted = (kind: ReachKind, where?: SQL): SQL => sql`
    select ${kind}::text, object_id, scope, principal, access, '', columns, expires_at
    from ${grants} where ${and(isAnyOf(grants.principal, principals), where)}`;
  const ruled = sql`
    select 'rule', table_id, 'self', principal, 'SELECT', on_column, rule, null::bigint
    from ${policies} where ${isAnyOf(policies.principal, principals)}`;
  // A masking function is bound for everyone but administrators and the table's owner.
  const masked = sql`
    select 'rule', table_id, 'self', ${PUBLIC_ROLE}::text, '', on_column, null, null::bigint
    from ${maskBindings} join ${objects} on ${objects.id} = table_id where ${not(owned)}`;
  const functions = !caller.admin && principals.includes(PUBLIC_ROLE) ? [masked] : [];
  return {
    grant: [granted("grant")],
    rule: [granted("rule", eq(grants.scope, "columns")), ruled, ...functions],
    owned: [sql`select 'owned', id, 'self', owner, 'ALL', '', null, null::bigint from ${objects} where ${owned}`],
  };
}

function resourceAt({ objectKind, database, member, scope }: Held & Place): PermissionResource {
  if (objectKind === "CATALOG") return { type: scope === "below" ? "CATALOG_ALL" : objectKind };
  if (objectKind === "DATABASE") return { type: scope === "below" ? "DATABASE_ALL" : objectKind, database };
  if (objectKind === "TABLE") return { type: scope === "columns" ? "COLUMN" : objectKind, database, table: member };
  return { type: objectKind, database, ...(objectKind === "VIEW" ? { view: member } : { function: member }) };
}

function ruleOf(row: Held, time: number): Rule {
  const { scope, principal, onColumn, terms } = row;
  if (terms === null) return functionRule(parseStored(onColumn));
  if (scope === "columns") return columnGrantRule(principal, parseStored(terms), isLive(row, time));
  return policyRule({ principal, column: parseStored(onColumn), rule: terms });
}

function toEntry(row: Held & Place, caller: Caller, time: number): ReachEntry {
  const { kind, catalog, principal, inTrash } = row;
  const entry = { kind, catalog, resource: resourceAt(row), principal, inTrash };
  if (kind === "owned") return entry;
  if (kind === "rule") {
    const object = { ...row, id: row.objectId, kind: row.objectKind };
    const mayLift = mayManage({ caller, time }, object);
    return { ...entry, rule: ruleOf(row, time), mayLift, readsCopy: (row.hasCopies && !mayLift) || undefined };
  }
  return { ...entry, ...toAssignment(entry.resource, { ...row, columns: row.terms }), expired: !isLive(row, time) };
}

/** The grants, rules and objects of the principals, in every catalog and its trash, by kind and then by name. */
export function reachEntries(
  { services, time }: Context,
  holder: Holder,
  kind: ReachKind | undefined,
  request: PageRequest,
): Promise<Page<ReachEntry>> {
  const sources = sourcesOf(holder);
  const wanted = kind ? sources[kind] : Object.values(sources).flat();
  const database = sql<string>`case ${objects.kind}
    when 'CATALOG' then '' when 'DATABASE' then ${objects.name} else ${parents.name} end`;
  const member = sql<string>`case when ${objects.kind} in ('CATALOG', 'DATABASE') then '' else ${objects.name} end`;
  // No name holds a control character. The id tells an object from its namesakes in the trash.
  const key = sql<string>`concat_ws(chr(1), held.kind, ${catalogs.name}, ${database}, ${member}, ${objects.id},
    held.scope, held.principal, held.access, held.on_column) collate "C"`;
  const fields = {
    key,
    kind: sql<ReachKind>`held.kind`,
    objectId: objects.id,
    scope: sql<Grant["scope"]>`held.scope`,
    principal: sql<string>`held.principal`,
    access: sql<Grant["access"]>`held.access`,
    onColumn: sql<string>`held.on_column`,
    terms: sql<string | null>`held.terms`,
    expiresAt: sql`held.expires_at`.mapWith(grants.expiresAt),
    objectKind: objects.kind,
    catalogId: objects.catalogId,
    parentId: objects.parentId,
    owner: objects.owner,
    catalog: catalogs.name,
    database,
    member,
    inTrash: sql<boolean>`${objects.droppedAt} is not null or ${parents.droppedAt} is not null`,
    hasCopies: sql<boolean>`${copySettings.tableId} is not null`,
    bytes: bytesOf(sql`held.terms`),
  };
  const rows = services.db
    .select(fields)
    .from(sql`(${sql.join(wanted, sql` union all `)}) as held ${COLUMNS}`)
    .innerJoin(objects, eq(objects.id, sql`held.object_id`))
    .innerJoin(catalogs, eq(catalogs.id, objects.catalogId))
    .leftJoin(parents, eq(parents.id, objects.parentId))
    .leftJoin(copySettings, eq(copySettings.tableId, objects.id))
    .where(gt(key, request.pageToken ?? ""));
  return readLargePage(rows, key, request, (row) => toEntry(row, holder.caller, time));
}
