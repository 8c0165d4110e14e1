import type { CatalogContext } from "../../catalog/core/context.ts";
import type { Precondition } from "../../catalog/core/objects/write.ts";
import { checkDatabaseReadable, spellDatabase, spellMember } from "../../catalog/hive/names.ts";
import { type NewDefinition, redefineTableOrView } from "../../catalog/hive/tables/alter.ts";
import { createHiveTable, createHiveView } from "../../catalog/hive/tables/create.ts";
import { dropTableOrView } from "../../catalog/hive/tables/drop.ts";
import { browseTables, getTableOrView } from "../../catalog/hive/tables/read.ts";
import { renameTableOrView } from "../../catalog/hive/tables/rename.ts";
import { batchOf } from "../../db/large-pages.ts";
import type { Table, TableError, TableInput } from "../../generated/dlf/types.ts";
import type { Identifier } from "../../generated/types.ts";
import { CatalogError } from "../../paimon/errors.ts";
import { creating, failuresOf } from "./errors.ts";
import type { Handlers, Input, Session } from "./handler.ts";
import { locate, type NamesTable } from "./locate.ts";
import { describeTable, readTable, readView, tableTypeOf } from "./table-shape.ts";
import { newName, task, windowOf } from "./wire-format.ts";

/** If the name exists in another case, that spelling is returned, so that it is refused as taken. */
function nameToTake(context: CatalogContext, database: string, { TableName }: TableInput): Promise<Identifier> {
  return spellMember(context, ["TABLE", "VIEW"], { database, object: newName(TableName, "table") });
}

async function create(
  context: CatalogContext,
  database: string,
  input: TableInput,
  precondition: Precondition | undefined,
): Promise<void> {
  const name = await nameToTake(context, database, input);
  if (tableTypeOf(input.TableType) === "VIRTUAL_VIEW")
    await createHiveView(context, name, () => readView(input), precondition);
  else await createHiveTable(context, name, readTable(input), precondition);
}

async function get(input: NamesTable, session: Session): Promise<Table> {
  return describeTable(await getTableOrView(...(await locate(input, session))));
}

function definitionIn(input: TableInput): NewDefinition {
  return { asTable: (current) => readTable(input, current), asView: () => readView(input) };
}

async function update(input: NamesTable, given: TableInput, session: Session, archive?: boolean): Promise<void> {
  const [from, to] = [input, { ...input, ...given }].map((name) =>
    `${name.DatabaseName}.${name.TableName}`.toLowerCase(),
  );
  if (from !== to) throw new CatalogError("illegalState", "An update cannot rename a table. Use RenameTable.");
  const options = { archive, precondition: session.precondition };
  await redefineTableOrView(...(await locate(input, session)), definitionIn(given), options);
}

async function drop(input: NamesTable, session: Session): Promise<void> {
  await dropTableOrView(...(await locate(input, session)), session.precondition);
}

/** A page that is narrowed by type may be short or empty, and still not be the last. */
async function list(
  input: Input<"ListTables">,
  { open }: Session,
): Promise<{ Tables: Table[]; NextPageToken: string }> {
  const context = await open(input.CatalogId);
  const type = input.TableType && tableTypeOf(input.TableType);
  const database = await spellDatabase(context, input.DatabaseName);
  const { items, next } = await browseTables(context, database, true, windowOf(input, input.TableNamePattern));
  const Tables = items.map(describeTable).filter(({ TableType }) => !type || TableType === type);
  return { Tables, NextPageToken: next ?? "" };
}

/** @param ignored The code that IfExists or IfNotExists suppresses. */
async function batch<Item extends string | TableInput>(
  input: Omit<NamesTable, "TableName">,
  { open }: Session,
  items: readonly Item[],
  work: (item: Item, context: CatalogContext) => Promise<unknown>,
  ignored?: string | false,
): Promise<TableError[]> {
  const context = await open(input.CatalogId);
  // A missing database fails the request, and not each item.
  await checkDatabaseReadable(context, input.DatabaseName);
  return (await failuresOf(items, (item) => work(item, context)))
    .filter(({ ErrorDetail }) => ErrorDetail.Code !== ignored)
    .map(({ item, ErrorDetail }) => ({ TableName: typeof item === "string" ? item : item.TableName, ErrorDetail }));
}

export const tableHandlers = {
  CreateTable: async ({ CatalogId, DatabaseName, TableInput }, { open, precondition }) =>
    creating(create(await open(CatalogId), DatabaseName, TableInput, precondition)),
  GetTable: async (input, session) => ({ Table: await get(input, session) }),
  DeleteTable: drop,

  async UpdateTable(input, session) {
    const TableName = input.TableName || input.TableInput.TableName;
    await update({ ...input, TableName }, input.TableInput, session, !input.SkipArchive);
    return task(session.server, input.IsAsync);
  },

  async RenameTable(input, session) {
    const [context, source] = await locate(input, session);
    const given = input.TableInput;
    const destination = await nameToTake(context, given.DatabaseName || source.database, given);
    await renameTableOrView(context, { source, destination }, given.Sd && definitionIn(given), session.precondition);
    return task(context, input.IsAsync);
  },

  ListTables: list,

  async ListTableNames(input, session) {
    const { Tables, NextPageToken } = await list(input, session);
    return { TableNames: Tables.map(({ TableName }) => TableName), NextPageToken };
  },

  async BatchCreateTables(input, session) {
    const work = (one: TableInput, context: CatalogContext): Promise<void> =>
      create(context, input.DatabaseName, one, session.precondition);
    return { TableErrors: await batch(input, session, input.TableInputs, work, input.IfNotExists && "AlreadyExists") };
  },

  async BatchUpdateTables(input, session) {
    const work = (one: TableInput): Promise<void> => update({ ...input, TableName: one.TableName }, one, session);
    return {
      TableErrors: await batch(input, session, input.TableInputs, work),
      ...(await task(session.server, input.IsAsync)),
    };
  },

  async BatchGetTables(input, session) {
    const tables = batchOf<Table>("tables");
    // A missing database fails the request, and not each item. So does passing the limit.
    await checkDatabaseReadable(await session.open(input.CatalogId), input.DatabaseName);
    const TableErrors: TableError[] = [];
    for (const name of input.TableNames) {
      let table: Table | undefined;
      const work = async (TableName: string): Promise<Table> => (table = await get({ ...input, TableName }, session));
      for (const { ErrorDetail } of await failuresOf([name], work)) TableErrors.push({ TableName: name, ErrorDetail });
      if (table) tables.add(table);
    }
    return { TableErrors, Tables: tables.items };
  },

  async BatchDeleteTables(input, session) {
    const work = (TableName: string): Promise<void> => drop({ ...input, TableName }, session);
    return { TableErrors: await batch(input, session, input.TableNames, work, input.IfExists && "NoSuchObject") };
  },
} satisfies Handlers<"tables">;
