import { and, eq } from "drizzle-orm";
import { isBoundByRules, needsTrust } from "../../access/rights.ts";
import { bytesOf, largePage } from "../../db/large-pages.ts";
import type { Page } from "../../db/paging.ts";
import { memoizePer } from "../../db/replica.ts";
import { type ObjectRow, objects } from "../../db/schema/objects.ts";
import { type BranchRow, branches, tables } from "../../db/schema/tables.ts";
import type { Identifier, Table } from "../../generated/types.ts";
import { notFound } from "../../paimon/errors.ts";
import { parseStored, RawJson, type Renderable, stringifyJson } from "../../paimon/json.ts";
import { TABLE_KINDS } from "../../paimon/schema/table-kind.ts";
import type { TableDefinition } from "../../paimon/schema/table-schema.ts";
import { admit, openTable } from "../changes/open.ts";
import type { Offer } from "../copies/offer.ts";
import { offerFor, served } from "../copies/open.ts";
import type { CatalogContext } from "../core/context.ts";
import { isUuid, MAIN, nameOnBranch } from "../core/names.ts";
import { auditFields } from "../core/objects/audit-fields.ts";
import { readableDatabase } from "../core/objects/find.ts";
import { mayKnowOfAbsence, mayRead, refusal } from "../core/objects/guard.ts";
import {
  type ListRequest,
  listAcross,
  listMemberNames,
  type MemberFilter,
  membersInPage,
} from "../core/objects/list.ts";
import { noteTableOpened } from "../jobs/opening.ts";
import { visibleSchema } from "../policies/visible-schema.ts";
import { lookUpById } from "../state/lookup.ts";
import type { TableRef } from "../state/ref.ts";
import { isDropped, type TableRow, type TableState } from "../state/table.ts";
import { type Engine, type Presentation, presentCopyTo, presentTo, withheld } from "./for-engines.ts";

export interface TableListRequest extends ListRequest {
  readonly tableType?: string | undefined;
}

interface Described {
  readonly database: ObjectRow;
  readonly object: ObjectRow;
  readonly table: Pick<TableRow, "location" | "external">;
  readonly branch: Pick<BranchRow, "name" | "schemaId" | "definition">;
}

function asStored({ table, branch }: Described): Presentation {
  return { location: table.location, external: table.external, definition: branch.definition };
}

function describe({ database, object, branch }: Described, shown: Presentation): Renderable<Table> {
  return {
    id: object.id,
    database: database.name,
    // Java takes the table's branch from this name.
    name: nameOnBranch(object.name, branch.name),
    path: shown.location,
    isExternal: shown.external,
    schemaId: branch.schemaId,
    schema: new RawJson(shown.definition),
    ...auditFields(object),
  };
}

const rendered = memoizePer((state: TableState) => new RawJson<Table>(stringifyJson(describe(state, asStored(state)))));

function shownTo(engine: Engine | undefined, context: CatalogContext, table: Described): Presentation {
  const stored = asStored(table);
  const visible = isBoundByRules(context, table.object)
    ? {
        ...stored,
        definition: stringifyJson(
          visibleSchema(context, table.object, parseStored<TableDefinition>(stored.definition)),
        ),
      }
    : stored;
  return engine ? presentTo(engine, context, table, visible) : visible;
}

function render(context: CatalogContext, state: TableState, engine: Engine | undefined): Renderable<Table> {
  const shown = shownTo(engine, context, state);
  const { table, branch } = state;
  const isAsStored =
    shown.location === table.location && shown.external === table.external && shown.definition === branch.definition;
  return isAsStored ? rendered(state) : describe(state, shown);
}

function describeOffer(context: CatalogContext, table: Described, offer: Offer, engine?: Engine): Renderable<Table> {
  if ("refusal" in offer) return describe(table, withheld(table.object.id, stringifyJson(offer.definition)));
  return describe(offer, engine ? presentCopyTo(engine, context, asStored(offer)) : asStored(offer));
}

async function renderOrCopy(context: CatalogContext, state: TableState, engine?: Engine): Promise<Renderable<Table>> {
  const offer = await offerFor(context, state, state.branch.name);
  if (!offer) return render(context, state, engine);
  // An engine would keep a description without a path for minutes, and fail with it after the copy was ready.
  if (engine) served(offer);
  return describeOffer(context, state, offer, engine);
}

export async function getTable(context: CatalogContext, ref: TableRef, engine?: Engine): Promise<Renderable<Table>> {
  const state = await openTable(context, ref, "read");
  await noteTableOpened(context);
  return renderOrCopy(context, state, engine);
}

export async function getTableById(context: CatalogContext, id: string, engine?: Engine): Promise<Renderable<Table>> {
  const found = isUuid(id) ? await lookUpById(context.services, id, MAIN) : undefined;
  const isHere = found && !isDropped(found) && found.object.catalogId === context.catalog.id;
  if (isHere && mayRead(context, found))
    return renderOrCopy(context, await admit(context, found, { branch: MAIN }, "read"), engine);
  if (!isHere && (await mayKnowOfAbsence(context, undefined))) throw notFound("TABLE", id);
  // By its id, since the table's name is not the caller's to know.
  throw refusal(context, "SELECT", { type: "TABLE", name: id });
}

function ofType(tableType: string | undefined): MemberFilter {
  const kinds = TABLE_KINDS.filter((kind) => !tableType || kind === tableType);
  return { kind: "TABLE", subtypes: kinds };
}

export function listTables(
  context: CatalogContext,
  database: string,
  request: TableListRequest,
): Promise<Page<string>> {
  return listMemberNames(context, ofType(request.tableType), database, request);
}

export function listTablesAcross(
  context: CatalogContext,
  request: ListRequest & { readonly databasePattern?: string | undefined },
): Promise<Page<Identifier>> {
  return listAcross(context, ofType(undefined), request);
}

export async function listTableDetails(
  context: CatalogContext,
  databaseName: string,
  request: TableListRequest,
  engine?: Engine,
): Promise<Page<Renderable<Table>>> {
  const database = await readableDatabase(context, databaseName, "LIST");
  const query = context.services.db
    .select({
      object: objects,
      table: { location: tables.location, external: tables.external },
      branch: { name: branches.name, schemaId: branches.schemaId, definition: branches.definition },
      bytes: bytesOf(objects.definition, branches.definition),
    })
    .from(objects)
    .innerJoin(tables, eq(tables.id, objects.id))
    .innerJoin(branches, and(eq(branches.tableId, objects.id), eq(branches.name, MAIN)))
    .where(await membersInPage(context, database, ofType(request.tableType), request));
  const { items, nextPageToken } = await largePage(query, objects.name, request, ({ object }) => object.name);
  const described: Renderable<Table>[] = [];
  for (const table of items.map((row) => ({ database, ...row }))) {
    const found = needsTrust(context, table.object) && (await lookUpById(context.services, table.object.id, MAIN));
    const offer = found && (await offerFor(context, found, MAIN));
    described.push(
      offer ? describeOffer(context, table, offer, engine) : describe(table, shownTo(engine, context, table)),
    );
  }
  return { items: described, nextPageToken };
}
