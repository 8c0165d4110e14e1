import type { ObjectRow } from "../../db/schema/objects.ts";
import { branches, tables } from "../../db/schema/tables.ts";
import type { CreateTableRequest, Identifier, RegisterTableRequest, Schema } from "../../generated/types.ts";
import { alreadyExists, invalid, unavailable } from "../../paimon/errors.ts";
import { stringifyJson } from "../../paimon/json.ts";
import { checkingMatchesStored, newSchema } from "../../paimon/schema/create.ts";
import { checkLoadable } from "../../paimon/schema/loadable.ts";
import { isTrue, normalizeOptions } from "../../paimon/schema/options.ts";
import { isPaimonKind, tableKind } from "../../paimon/schema/table-kind.ts";
import { type StoredSchema, serializeSchema } from "../../paimon/schema/table-schema.ts";
import { inSlices } from "../../paimon/slices.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { canonicalLocation } from "../../storage/location.ts";
import type { ChangeIntent, Step } from "../changes/intent.ts";
import { leaseEnd, newLease } from "../changes/lease.ts";
import { runIntent, unknownOutcome } from "../changes/run-intent.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { chosenLocationCheck, claimLocations, keyOf, supersedeDropped } from "../core/locations.ts";
import { checkName, MAIN, slug } from "../core/names.ts";
import { findChild, TABLE } from "../core/objects/find.ts";
import { type Member, resourceOf } from "../core/objects/guard.ts";
import { HIVE_ONLY } from "../core/objects/hive-only.ts";
import type { Precondition } from "../core/objects/write.ts";
import { databaseToCreateIn, insertObject, newObject } from "../core/objects/write.ts";
import { publish } from "../core/publish.ts";
import { databaseLocation } from "../databases.ts";
import { BranchFiles } from "../state/files.ts";
import { headColumns } from "../state/head.ts";
import { checkKeysReach } from "../state/key-reach.ts";
import { schemaColumns } from "../state/table.ts";
import { prepareToCreate } from "../state/warehouses/ownership.ts";
import { registerWarehouse, requireSameWarehouse, warehouseOf } from "../state/warehouses/registry.ts";

export interface NewTable extends Member {
  readonly location: string;
  readonly key: string;
  readonly external: boolean;
  /** Whether the location was chosen by the caller, or made from the table's id. */
  readonly origin: "chosen" | "generated";
  readonly schema: StoredSchema;
  /** The text of the newest snapshot file, for a table whose files exist already. */
  readonly head: string | null;
  readonly steps: readonly Step[];
}

export async function insertTable(
  context: CatalogContext,
  table: NewTable,
  precondition?: Precondition,
): Promise<void> {
  const { services } = context;
  const { database, object, location, key, external, origin, schema, head, steps } = table;
  const entry = auditEntry(context, resourceOf(table), { id: object.id, location });
  const intent: ChangeIntent = { kind: "create", steps, effects: [], audit: entry };
  const files = steps.length > 0 ? new BranchFiles(context, location) : undefined;
  const lease = newLease(services, object.id);

  await services.db.transaction(async (tx) => {
    await precondition?.(tx);
    await insertObject(tx, database, table);
    const pending = {
      holder: lease.holder,
      leaseUntil: leaseEnd,
      intentKind: intent.kind,
      intent: stringifyJson(intent),
    };
    await tx.insert(tables).values({ id: object.id, location, external, ...(files && pending) });
    const main = {
      id: services.newId(),
      tableId: object.id,
      name: MAIN,
      ...schemaColumns(schema),
      ...headColumns(head),
    };
    await tx.insert(branches).values({ ...main, statistics: head === null ? "known" : "stale" });
    if (external) await supersedeDropped(context, tx, key);
    await claimLocations(tx, object.id, [{ key }], origin);
    // A move holds the registry's lock. So by now it has either ended, or will see this table.
    if (origin === "generated") await requireSameWarehouse(tx, context);
    else if (!external) await registerWarehouse(tx, context.catalog.id, warehouseOf(context, table));
    if (files) return;
    await audit(tx, { ...entry, event: "created" });
    await publish(tx, entry, object.id, [{ type: "table.created" }]);
  });

  const outcome = files && (await runIntent(services, { files, lease, intent }));
  if (outcome === "lost") throw unknownOutcome("Another replica has taken the creation over.");
  if (outcome === "conflict") throw unavailable(`Somebody else has just made a table at ${location}. Try again.`);
}

/** The database, once it is clear that the caller may create a table of this name in it. */
async function prepare(context: CatalogContext, databaseName: string, name: Identifier): Promise<ObjectRow> {
  const database = await databaseToCreateIn(context, databaseName, TABLE);
  if (name.database !== databaseName) throw invalid("The identifier in the body names another database than the URL.");
  checkName("table", name.object);
  // Checked ahead of the definition, so that IF NOT EXISTS succeeds whatever that holds.
  if (await findChild(context.services.db, database.id, "TABLE", name.object)) {
    throw alreadyExists("TABLE", `${name.database}.${name.object}`);
  }
  return database;
}

/** What a Hive-style protocol adds to a table's definition. */
export interface HiveTraits {
  readonly attributes: object;
  readonly hiveOnly: boolean;
}

function member(
  context: CatalogContext,
  database: ObjectRow,
  name: string,
  schema: StoredSchema,
  traits?: HiveTraits,
): Member {
  const subtype = traits?.hiveOnly ? HIVE_ONLY : tableKind(schema.options);
  const definition = { attributes: traits?.attributes };
  return { database, object: newObject(context, database, { ...TABLE, name, subtype, definition }) };
}

function fresh({ services, catalog }: CatalogContext, input: Schema): Promise<StoredSchema> {
  return inSlices(
    services,
    newSchema(input, { now: services.now(), defaults: catalog.defaultTableOptions, branches: [] }),
  );
}

function firstSchemaFile(schema: StoredSchema): Step {
  return { do: "create", path: "schema/schema-0", text: serializeSchema(schema) };
}

async function chosenPlace(context: CatalogContext, path: string): Promise<Omit<NewTable, keyof Member | Content>> {
  const location = canonicalLocation(path);
  const key = await keyOf(context, location);
  (await chosenLocationCheck(context))(key);
  return { location, key, external: true, origin: "chosen" };
}

type Content = "schema" | "head" | "steps";

/** What the branch's files hold, if they are those of a table. */
export async function filesContent(files: BranchFiles): Promise<Pick<NewTable, Content> | undefined> {
  const head = await files.newestSnapshot();
  if (head !== null) parseSnapshotFile(head);
  const schema = await files.newestSchema();
  return schema && { schema, head, steps: [] };
}

/** The same for a table that is to enter the catalog. Throws if Java could not load it. */
export async function contentOf(files: BranchFiles): Promise<Pick<NewTable, Content> | undefined> {
  const content = await filesContent(files);
  if (content) checkLoadable(content.schema);
  return content;
}

function tableAt(context: CatalogContext, location: string): Promise<Pick<NewTable, Content> | undefined> {
  return contentOf(new BranchFiles(context, location));
}

async function externalContent(
  context: CatalogContext,
  location: string,
  input: Schema,
): Promise<Pick<NewTable, Content>> {
  if (!isPaimonKind(tableKind(normalizeOptions(input.options))))
    return { schema: await fresh(context, input), head: null, steps: [] };
  const existing = await tableAt(context, location);
  if (existing) {
    await inSlices(context.services, checkingMatchesStored(input, existing.schema));
    return existing;
  }
  const schema = await fresh(context, input);
  return { schema, head: null, steps: [firstSchemaFile(schema)] };
}

/** Java would refuse to load such a table. */
export function checkExternal({ options }: StoredSchema): void {
  if (tableKind(options) !== "format-table" || !isTrue(options, "metastore.partitioned-table")) return;
  throw invalid(
    "An external format table cannot have metastore.partitioned-table=true. Leave out that option or the path.",
  );
}

/** A `path` option makes the table external. */
export async function createTable(
  context: CatalogContext,
  databaseName: string,
  request: CreateTableRequest,
  traits?: HiveTraits,
  precondition?: Precondition,
): Promise<void> {
  const name = request.identifier.object;
  const database = await prepare(context, databaseName, request.identifier);
  const { path } = normalizeOptions({ path: request.schema.options?.path ?? null });
  if (path !== undefined) {
    const place = await chosenPlace(context, path);
    const content = await externalContent(context, place.location, request.schema);
    checkExternal(content.schema);
    return insertTable(
      context,
      { ...member(context, database, name, content.schema, traits), ...place, ...content },
      precondition,
    );
  }

  const schema = await fresh(context, request.schema);
  const table = member(context, database, name, schema, traits);
  await prepareToCreate(context);
  // With its id in the name, a table never inherits the files, writers or client caches of an earlier namesake.
  const location = `${databaseLocation(context.catalog, database.name)}/${slug(name)}-${table.object.id}`;
  const steps: Step[] = [isPaimonKind(tableKind(schema.options)) ? firstSchemaFile(schema) : { do: "makeRoot" }];
  const place = { location, key: await keyOf(context, location), external: false, origin: "generated" } as const;
  checkKeysReach(context.catalog, place, schema.options);
  await insertTable(context, { ...table, ...place, schema, head: null, steps }, precondition);
}

export async function registerTable(
  context: CatalogContext,
  databaseName: string,
  request: RegisterTableRequest,
): Promise<void> {
  const database = await prepare(context, databaseName, request.identifier);
  const place = await chosenPlace(context, request.path);
  const content = await tableAt(context, place.location);
  if (!content)
    throw invalid(`There is no Paimon table at ${place.location}: its folder "schema" is missing or empty.`);
  await insertTable(context, {
    ...member(context, database, request.identifier.object, content.schema),
    ...place,
    ...content,
  });
}
