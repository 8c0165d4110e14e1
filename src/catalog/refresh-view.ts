import { and, eq } from "drizzle-orm";
import { type CopyRow, copies } from "../db/schema/copies.ts";
import { REFRESH_NAMES } from "../engines/refresh.ts";
import type {
  AuthTableQueryResponse,
  CommitTableRequest,
  Database,
  GetTableTokenResponse,
  Table,
  TableSnapshot,
} from "../generated/types.ts";
import { forbidden, notFound } from "../paimon/errors.ts";
import { parseStored, RawJson, type Renderable, stringifyJson } from "../paimon/json.ts";
import { bindMask, bindPredicate } from "../paimon/predicate/index.ts";
import { definitionOf } from "../paimon/schema/table-schema.ts";
import { checkNewSnapshot } from "../paimon/snapshot.ts";
import { tableIdOf } from "./commits/old-writers.ts";
import type { RuleSet } from "./copies/rule-set.ts";
import { COPY_GONE, copyToRefresh, type RefreshPlan } from "./copy-refresh/plan.ts";
import type { CatalogContext } from "./core/context.ts";
import { MAIN } from "./core/names.ts";
import { auditFields } from "./core/objects/audit-fields.ts";
import { lookUpById } from "./state/lookup.ts";
import { QUERY_AUTH } from "./state/policies/branch-schemas.ts";
import type { TableRef } from "./state/ref.ts";
import { hasBranch, schemaOf, type TableState } from "./state/table.ts";
import { tableStatistics } from "./statistics/compute.ts";
import { tokenFor } from "./storage-tokens.ts";
import { type Engine, whereKeysApply } from "./tables/for-engines.ts";

// The catalog as the engine of a refresh sees it: one database, with the source held at one snapshot, and the copy as an
// empty table. The job's caller holds no access, so whatever is not answered here is closed to it.

/** The engine only writes files. It neither compacts nor expires, and commits also if there is no row. */
const WRITER_OPTIONS = { "write-only": "true", "dynamic-partition-overwrite": "false" };

/** Stored with a table, these can have an engine read less than all of it, as `scan.partitions` does in Flink. */
const READ_OPTION = /^(scan\.|consumer[.-])/;

interface Refresh {
  readonly source: TableState;
  readonly copy: CopyRow;
  readonly plan: RefreshPlan;
  readonly isSource: boolean;
}

async function openRefresh({ services, catalog, caller }: CatalogContext, ref: TableRef): Promise<Refresh> {
  const { tableId, copyId } = caller.job ?? {};
  const source = tableId ? await lookUpById(services, tableId, MAIN) : undefined;
  const isSource = ref.object === REFRESH_NAMES.source;
  const isNamed =
    ref.database === REFRESH_NAMES.database && ref.branch === MAIN && (isSource || ref.object === REFRESH_NAMES.copy);
  if (!isNamed || !copyId || !source || !hasBranch(source) || source.object.catalogId !== catalog.id)
    throw notFound("TABLE", `${ref.database}.${ref.object}`);
  const copy = await copyToRefresh(services.db, copyId, source);
  if (!copy?.plan) throw forbidden(COPY_GONE);
  return { source, copy, plan: parseStored(copy.plan), isSource };
}

function isPlanned({ id, plan }: CopyRow): ReturnType<typeof and> {
  return and(eq(copies.id, id), eq(copies.plan, plan ?? ""));
}

export function getDatabase({ catalog }: CatalogContext, name: string): Database {
  if (name !== REFRESH_NAMES.database) throw notFound("DATABASE", name);
  return { id: catalog.id, name, location: catalog.warehouse, options: {}, ...auditFields(catalog) };
}

export async function getTable(context: CatalogContext, ref: TableRef, engine?: Engine): Promise<Renderable<Table>> {
  if (engine === "oldJava") throw forbidden("This release of Paimon skips rules. Give the engine Paimon 2.1 or later.");
  const { source, copy, plan, isSource } = await openRefresh(context, ref);
  const [schema, location, options] = isSource
    ? [schemaOf(source.branch), source.table.location, { [QUERY_AUTH]: "true" }]
    : [plan.schema, copy.location, WRITER_OPTIONS];
  const stored = Object.entries(schema.options).filter(([key]) => !READ_OPTION.test(key));
  const definition = stringifyJson({ ...definitionOf(schema), options: { ...Object.fromEntries(stored), ...options } });
  return {
    // A commit names its table's id, which thus ties it to this attempt.
    id: isSource ? source.table.id : plan.id,
    database: ref.database,
    name: ref.object,
    path: whereKeysApply(context, { location, external: false, definition }).location,
    isExternal: false,
    schemaId: schema.id,
    schema: new RawJson(definition),
    ...auditFields(source.object),
  };
}

/** Flink tries several readings of a name, each as a table and as a view, and stops at a refusal. */
export function getView(database: string, name: string): never {
  throw notFound("VIEW", `${database}.${name}`);
}

export async function getTableToken(context: CatalogContext, ref: TableRef): Promise<GetTableTokenResponse> {
  const { source, copy, isSource } = await openRefresh(context, ref);
  if (isSource) return tokenFor(context, source, "readOnly");
  return tokenFor(context, { ...source, table: { ...source.table, location: copy.location } }, "write");
}

export async function getLatestSnapshot(context: CatalogContext, ref: TableRef): Promise<Renderable<TableSnapshot>> {
  const { source, plan, isSource } = await openRefresh(context, ref);
  if (!isSource || plan.head === null) throw notFound("SNAPSHOT", "LATEST");
  return { snapshot: new RawJson<never>(plan.head), ...tableStatistics(source.branch) };
}

/** The copy's own rules, whatever the table's are by now, and a filter for the partitions that are being refreshed. */
export async function authorizeQuery(context: CatalogContext, ref: TableRef): Promise<AuthTableQueryResponse> {
  const { source, copy, plan, isSource } = await openRefresh(context, ref);
  if (!isSource) return {};
  const { fields } = schemaOf(source.branch);
  const { filters, masks } = parseStored<RuleSet>(copy.rules);
  const filter = [...filters, ...(plan.partial ? [plan.partial.filter] : [])].map(
    (rule) => bindPredicate(rule, fields).json,
  );
  const masking = masks.map(([column, rule]) => [column, bindMask(rule, column, fields).json] as const);
  await context.services.db.update(copies).set({ hasAskedRules: true }).where(isPlanned(copy));
  return {
    ...(filter.length > 0 && { filter }),
    ...(masking.length > 0 && { columnMasking: Object.fromEntries(masking) }),
  };
}

/** Keeps the snapshot for `publishRefresh`. Each overwrites an empty table, so the last of them is the whole result. */
export async function commit(context: CatalogContext, ref: TableRef, request: CommitTableRequest): Promise<boolean> {
  const { copy, plan, isSource } = await openRefresh(context, ref);
  const { snapshot } = request;
  const isExpected = !isSource && tableIdOf(request) === plan.id && snapshot.commitKind === "OVERWRITE";
  if (!isExpected || snapshot.schemaId !== plan.schema.id)
    throw forbidden("A refresh may only overwrite its copy, in the schema that it was given.");
  if (!copy.hasAskedRules)
    throw forbidden(`The engine did not ask for the copy's rules. It must not override the option ${QUERY_AUTH}.`);
  checkNewSnapshot(snapshot);
  await context.services.db
    .update(copies)
    .set({ staged: stringifyJson(snapshot) })
    .where(isPlanned(copy));
  return true;
}
