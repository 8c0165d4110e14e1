import { holds, holdsAnything } from "../../access/rights.ts";
import type { CatalogContext } from "../../catalog/core/context.ts";
import { readableDatabase, resolveMember } from "../../catalog/core/objects/find.ts";
import { concealed, type Member, resourceOf } from "../../catalog/core/objects/guard.ts";
import { alterDefinition, databaseToCreateIn } from "../../catalog/core/objects/write.ts";
import { spellDatabase, spellMember } from "../../catalog/hive/browse.ts";
import { ANY_TABLE } from "../../catalog/hive/lookup.ts";
import {
  browseTables,
  kindNamed,
  openMain,
  recordOf,
  redefineTable,
  revisedSchema,
  type TableRecord,
} from "../../catalog/hive/tables.ts";
import { deleteVersions, getVersion, listVersions } from "../../catalog/hive/versions.ts";
import { dropTable, renameTable } from "../../catalog/tables/alter.ts";
import { createView, dropView, renameView, SQL_VIEW } from "../../catalog/views.ts";
import type { Table, TableError, TableInput, TableVersion } from "../../generated/dlf/types.ts";
import type { Identifier } from "../../generated/types.ts";
import { alreadyExists, CatalogError } from "../../paimon/errors.ts";
import { revisionOf } from "../hive/revision.ts";
import { createHiveTable, toHiveTable } from "../hive/table.ts";
import { creating, eachByItself } from "./errors.ts";
import type { Handlers, Input, Session } from "./handler.ts";
import { describeTable, readTable, readView, tableTypeOf, type ViewDefinition } from "./table-shape.ts";
import { newName, numericToken, task, tokenAfter, windowOf } from "./wire-format.ts";

export interface NamesTable {
  readonly CatalogId?: string;
  readonly DatabaseName: string;
  readonly TableName: string;
}

export async function locate(input: NamesTable, { open }: Session): Promise<[CatalogContext, Identifier]> {
  const context = await open(input.CatalogId);
  return [
    context,
    await spellMember(context, ["TABLE", "VIEW"], { database: input.DatabaseName, object: input.TableName }),
  ];
}

/** A caller who may not read a view is refused as for a table, so that the refusal does not tell which it is. */
async function findView(context: CatalogContext, name: Identifier): Promise<Member | undefined> {
  if ((await kindNamed(context, name)) !== "VIEW") return undefined;
  const view = await resolveMember(context, SQL_VIEW, name);
  if (holdsAnything(context, view.object) || holds(context, view.database, "LIST")) return view;
  throw concealed(context, { ...resourceOf(view), type: "TABLE" });
}

async function openRecord(input: NamesTable, session: Session): Promise<[CatalogContext, TableRecord]> {
  const [context, name] = await locate(input, session);
  return [context, recordOf(await openMain(context, name, "read"))];
}

async function get(context: CatalogContext, name: Identifier): Promise<Table> {
  return describeTable((await findView(context, name)) ?? recordOf(await openMain(context, name, "read")));
}

/** A name that is taken in another case comes back in that case, and so is refused as taken. */
function nameToTake(context: CatalogContext, database: string, { TableName }: TableInput): Promise<Identifier> {
  return spellMember(context, ["TABLE", "VIEW"], { database, object: newName(TableName, "table") });
}

async function create(context: CatalogContext, databaseName: string, input: TableInput): Promise<void> {
  const identifier = await nameToTake(context, databaseName, input);
  if (tableTypeOf(input.TableType) !== "VIRTUAL_VIEW") return createHiveTable(context, identifier, readTable(input));
  await databaseToCreateIn(context, identifier.database, SQL_VIEW);
  if (await kindNamed(context, identifier)) throw alreadyExists("TABLE", `${identifier.database}.${identifier.object}`);
  await createView(context, identifier.database, { identifier, schema: readView(input) });
}

function revising(input: TableInput): Parameters<typeof redefineTable>[2] {
  return (record) => revisionOf(record, readTable(input, toHiveTable(record)));
}

async function update(context: CatalogContext, name: Identifier, input: TableInput, archive = true): Promise<void> {
  const view = await findView(context, name);
  if (!view) return redefineTable(context, name, revising(input), archive);
  const next = readView(input);
  await alterDefinition<ViewDefinition>(context, view, ({ dialects, query }) => ({
    ...next,
    dialects: { ...(query === next.query && dialects), ...next.dialects },
  }));
}

async function updateInPlace(input: NamesTable, given: TableInput, session: Session, archive?: boolean): Promise<void> {
  const [from, to] = [input, { ...input, ...given }].map((name) =>
    `${name.DatabaseName}.${name.TableName}`.toLowerCase(),
  );
  if (from !== to) throw new CatalogError("illegalState", "An update cannot rename a table. Use RenameTable.");
  await update(...(await locate(input, session)), given, archive);
}

async function drop(context: CatalogContext, name: Identifier): Promise<void> {
  await ((await findView(context, name)) ? dropView(context, name) : dropTable(context, name, ANY_TABLE));
}

/** A page that is narrowed by type may be short or empty, and still have a successor. */
async function list(
  input: Input<"ListTables">,
  { open }: Session,
): Promise<{ Tables: Table[]; NextPageToken: string }> {
  const context = await open(input.CatalogId);
  const type = input.TableType && tableTypeOf(input.TableType);
  const database = await spellDatabase(context, input.DatabaseName);
  const { items } = await browseTables(context, database, true, windowOf(input, input.TableNamePattern));
  const Tables = items.map(describeTable).filter(({ TableType }) => !type || TableType === type);
  return {
    Tables,
    NextPageToken: tokenAfter(
      input,
      items.map(({ object }) => object.name),
    ),
  };
}

/** @param ignored The code that IfExists or IfNotExists passes over. */
async function batch<Item extends string | TableInput>(
  input: Omit<NamesTable, "TableName">,
  { open }: Session,
  items: readonly Item[],
  work: (item: Item, context: CatalogContext) => Promise<unknown>,
  ignored?: string | false,
): Promise<TableError[]> {
  const context = await open(input.CatalogId);
  await readableDatabase(context, await spellDatabase(context, input.DatabaseName));
  return (await eachByItself(items, (item) => work(item, context)))
    .filter(({ ErrorDetail }) => ErrorDetail.Code !== ignored)
    .map(({ item, ErrorDetail }) => ({ TableName: typeof item === "string" ? item : item.TableName, ErrorDetail }));
}

export const tableHandlers = {
  CreateTable: async ({ CatalogId, DatabaseName, TableInput }, { open }) =>
    creating(create(await open(CatalogId), DatabaseName, TableInput)),
  GetTable: async (input, session) => ({ Table: await get(...(await locate(input, session))) }),
  DeleteTable: async (input, session) => drop(...(await locate(input, session))),

  async UpdateTable(input, session) {
    const TableName = input.TableName || input.TableInput.TableName;
    await updateInPlace({ ...input, TableName }, input.TableInput, session, !input.SkipArchive);
    return task(session.server, input.IsAsync);
  },

  /** The definition is checked, then the name changes, and then the definition, if the request has one. */
  async RenameTable(input, session) {
    const [context, source] = await locate(input, session);
    const given = input.TableInput;
    const destination = await nameToTake(context, given.DatabaseName || source.database, given);
    const view = await findView(context, source);
    const state = view ? undefined : await openMain(context, source, "alter");
    if (given.Sd && state) await revisedSchema(context, state, revising(given)(recordOf(state)));
    if (given.Sd && view) readView(given);
    const other = await kindNamed(context, destination);
    if (other && other !== (view ? "VIEW" : "TABLE")) {
      await readableDatabase(context, destination.database);
      throw alreadyExists("TABLE", `${destination.database}.${destination.object}`);
    }
    const names = { source, destination };
    await (view ? renameView(context, names) : renameTable(context, names, ANY_TABLE));
    if (given.Sd) await update(context, destination, given);
    return task(context, input.IsAsync);
  },

  ListTables: list,

  async ListTableNames(input, session) {
    const { Tables, NextPageToken } = await list(input, session);
    return { TableNames: Tables.map(({ TableName }) => TableName), NextPageToken };
  },

  async BatchCreateTables(input, session) {
    const work = (one: TableInput, context: CatalogContext): Promise<void> => create(context, input.DatabaseName, one);
    return { TableErrors: await batch(input, session, input.TableInputs, work, input.IfNotExists && "AlreadyExists") };
  },

  async BatchUpdateTables(input, session) {
    const work = (one: TableInput): Promise<void> =>
      updateInPlace({ ...input, TableName: one.TableName }, one, session);
    return {
      TableErrors: await batch(input, session, input.TableInputs, work),
      ...(await task(session.server, input.IsAsync)),
    };
  },

  async BatchGetTables(input, session) {
    const Tables: Table[] = [];
    const work = async (TableName: string): Promise<number> =>
      Tables.push(await get(...(await locate({ ...input, TableName }, session))));
    return { TableErrors: await batch(input, session, input.TableNames, work), Tables };
  },

  async BatchDeleteTables(input, session) {
    const work = async (TableName: string): Promise<void> => drop(...(await locate({ ...input, TableName }, session)));
    return { TableErrors: await batch(input, session, input.TableNames, work, input.IfExists && "NoSuchObject") };
  },
} satisfies Handlers<"tables">;

function describeVersion(record: TableRecord): TableVersion {
  return { Table: describeTable(record), VersionId: record.schema.id };
}

export const versionHandlers = {
  async GetTableVersion(input, session) {
    return { TableVersion: describeVersion(await getVersion(...(await openRecord(input, session)), input.VersionId)) };
  },

  async ListTableVersions(input, session) {
    const versions = await listVersions(
      ...(await openRecord(input, session)),
      windowOf(input).size,
      numericToken(input),
    );
    return {
      TableVersions: versions.map(describeVersion),
      NextPageToken: tokenAfter(
        input,
        versions.map(({ schema }) => String(schema.id)),
      ),
    };
  },

  DeleteTableVersion: async (input, session) =>
    deleteVersions(...(await openRecord(input, session)), [input.VersionId]),
  BatchDeleteTableVersions: async (input, session) =>
    deleteVersions(...(await openRecord(input, session)), input.VersionIds),
} satisfies Handlers<"versions">;
