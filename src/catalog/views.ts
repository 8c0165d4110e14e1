import type { Page } from "../db/paging.ts";
import type { ObjectRow } from "../db/schema/objects.ts";
import type { CreateViewRequest, Identifier, Rename, View, ViewChange } from "../generated/types.ts";
import { invalid } from "../paimon/errors.ts";
import { RawJson, type Renderable } from "../paimon/json.ts";
import { inSlices } from "../paimon/slices.ts";
import { type Field, parsingFields } from "../paimon/types/data-type.ts";
import type { CatalogContext } from "./core/context.ts";
import { checkName } from "./core/names.ts";
import { type Annotations, annotationsOf, Draft } from "./core/objects/annotations.ts";
import { auditFields } from "./core/objects/audit-fields.ts";
import { type MemberKind, resolveMember } from "./core/objects/find.ts";
import { demandRead } from "./core/objects/guard.ts";
import { type ListRequest, listMembers } from "./core/objects/list.ts";
import type { RenameOptions } from "./core/objects/rename.ts";
import { renameMember } from "./core/objects/rename.ts";
import type { Precondition } from "./core/objects/write.ts";
import { alterDefinition, createObject, databaseToCreateIn, newObject } from "./core/objects/write.ts";
import { dropObject } from "./trash/drop.ts";

export const SQL_VIEW = { kind: "VIEW", subtype: "sql" } satisfies MemberKind;

/** Stored in the form in which it is answered. */
export interface ViewDefinition extends Annotations {
  readonly fields: Field[];
  readonly query: string;
  readonly dialects: Record<string, string>;
}

function describe(view: ObjectRow): Renderable<View> {
  return { id: view.id, name: view.name, schema: new RawJson(view.definition), ...auditFields(view) };
}

export async function getView(context: CatalogContext, name: Identifier): Promise<Renderable<View>> {
  const view = await resolveMember(context, SQL_VIEW, name, "SELECT");
  demandRead(context, view);
  return describe(view.object);
}

export async function listViewDetails(
  context: CatalogContext,
  database: string,
  request: ListRequest,
): Promise<Page<Renderable<View>>> {
  const page = await listMembers(context, SQL_VIEW, database, request);
  return { ...page, items: page.items.map(describe) };
}

export async function createView(
  context: CatalogContext,
  databaseName: string,
  { identifier, schema }: CreateViewRequest,
  precondition?: Precondition,
): Promise<void> {
  const database = await databaseToCreateIn(context, databaseName, SQL_VIEW);
  if (identifier.database !== databaseName) {
    throw invalid("The identifier in the body names another database than the URL.");
  }
  checkName("view", identifier.object);
  const definition: ViewDefinition = {
    fields: await inSlices(context.services, parsingFields(schema.fields)),
    query: schema.query,
    dialects: schema.dialects ?? {},
    ...annotationsOf(schema),
  };
  const object = newObject(context, database, { ...SQL_VIEW, name: identifier.object, definition });
  await createObject(context, database, { database, object }, precondition);
}

export async function alterView(
  context: CatalogContext,
  name: Identifier,
  changes: readonly ViewChange[],
): Promise<void> {
  await alterDefinition<ViewDefinition>(context, await resolveMember(context, SQL_VIEW, name, "ALTER"), (current) => {
    const draft = new Draft(current, "DIALECT", current.dialects);
    for (const change of changes) {
      if (change.action === "addDialect") draft.add(change.dialect, change.query);
      else if (change.action === "updateDialect") draft.update(change.dialect, change.query);
      else if (change.action === "dropDialect") draft.drop(change.dialect);
      else draft.annotate(change);
    }
    const { variants: dialects, ...annotations } = draft.finish();
    return { ...current, dialects, ...annotations };
  });
}

export async function renameView(
  context: CatalogContext,
  names: Rename,
  options?: RenameOptions<ViewDefinition>,
): Promise<void> {
  checkName("view", names.destination.object);
  await renameMember(context, SQL_VIEW, names, options);
}

export async function dropView(context: CatalogContext, name: Identifier): Promise<void> {
  await dropObject(context, await resolveMember(context, SQL_VIEW, name, "DROP"));
}
