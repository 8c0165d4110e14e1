import type { Page } from "../db/paging.ts";
import type { ObjectRow } from "../db/schema/objects.ts";
import type {
  CatalogFunction,
  CreateFunctionRequest,
  FunctionChange,
  FunctionDefinition,
  Identifier,
} from "../generated/types.ts";
import { invalid } from "../paimon/errors.ts";
import { parseStored } from "../paimon/json.ts";
import { inSlices } from "../paimon/slices.ts";
import { type Field, parsingFields } from "../paimon/types/data-type.ts";
import type { CatalogContext } from "./core/context.ts";
import { checkName } from "./core/names.ts";
import { type Annotations, annotationsOf, Draft } from "./core/objects/annotations.ts";
import { auditFields } from "./core/objects/audit-fields.ts";
import { type MemberKind, resolveMember } from "./core/objects/find.ts";
import { demand, demandRead, resourceOf } from "./core/objects/guard.ts";
import { type ListRequest, listMembers } from "./core/objects/list.ts";
import { alterDefinition, createObject, databaseToCreateIn, newObject } from "./core/objects/write.ts";
import { masksSomeColumn } from "./state/policies/masked-columns.ts";
import { dropObject } from "./trash/drop.ts";

export const FUNCTION = { kind: "FUNCTION" } satisfies MemberKind;

interface Definition extends Annotations {
  /** Null where the function does not declare them, which is not the same as having none. */
  readonly inputParams: Field[] | null;
  readonly returnParams: Field[] | null;
  readonly deterministic: boolean;
  readonly definitions: Record<string, FunctionDefinition>;
  readonly attributes?: object | undefined;
}

export function describeFunction(row: ObjectRow): CatalogFunction {
  const { attributes: _attributes, ...definition } = parseStored<Definition>(row.definition);
  return { uuid: row.id, name: row.name, ...definition, ...auditFields(row) };
}

/** An invalid name is merely not found: engines ask the catalog about every name that they cannot resolve. */
export async function openFunction(context: CatalogContext, name: Identifier): Promise<ObjectRow> {
  const found = await resolveMember(context, FUNCTION, name, "SELECT");
  demandRead(context, found);
  return found.object;
}

export async function getFunction(context: CatalogContext, name: Identifier): Promise<CatalogFunction> {
  return describeFunction(await openFunction(context, name));
}

export async function listFunctionDetails(
  context: CatalogContext,
  database: string,
  request: ListRequest,
): Promise<Page<CatalogFunction>> {
  const page = await listMembers(context, FUNCTION, database, request);
  return { ...page, items: page.items.map(describeFunction) };
}

export async function createFunction(
  context: CatalogContext,
  databaseName: string,
  request: CreateFunctionRequest,
  attributes?: object,
): Promise<void> {
  const database = await databaseToCreateIn(context, databaseName, FUNCTION);
  checkName("function", request.name);
  const definition: Definition = {
    inputParams: request.inputParams ? await inSlices(context.services, parsingFields(request.inputParams)) : null,
    returnParams: request.returnParams ? await inSlices(context.services, parsingFields(request.returnParams)) : null,
    deterministic: request.deterministic ?? false,
    definitions: request.definitions ?? {},
    ...annotationsOf(request),
    attributes,
  };
  const object = newObject(context, database, { ...FUNCTION, name: request.name, definition });
  await createObject(context, database, { database, object });
}

export async function alterFunction(
  context: CatalogContext,
  name: Identifier,
  changes: readonly FunctionChange[],
): Promise<void> {
  await alterDefinition<Definition>(context, await resolveMember(context, FUNCTION, name, "ALTER"), (current) => {
    const draft = new Draft(current, "DEFINITION", current.definitions);
    for (const change of changes) {
      if (change.action === "addDefinition") draft.add(change.name, change.definition);
      else if (change.action === "updateDefinition") draft.update(change.name, change.definition);
      else if (change.action === "dropDefinition") draft.drop(change.name);
      else draft.annotate(change);
    }
    const { variants: definitions, ...annotations } = draft.finish();
    return { ...current, definitions, ...annotations };
  });
}

export async function dropFunction(context: CatalogContext, name: Identifier): Promise<void> {
  const found = await resolveMember(context, FUNCTION, name, "DROP");
  demand(context, found, "DROP");
  if (await masksSomeColumn(context.services.db, found.object.id)) {
    throw invalid(`Function ${resourceOf(found).name} masks a column. Unbind it first.`, resourceOf(found));
  }
  await dropObject(context, found);
}

/** For a protocol that sends the whole definition. */
export async function redefineFunction(
  context: CatalogContext,
  name: Identifier,
  revise: (definitions: Definition["definitions"]) => Definition["definitions"],
  attributes?: object,
): Promise<void> {
  await alterDefinition<Definition>(context, await resolveMember(context, FUNCTION, name, "ALTER"), (current) => ({
    ...current,
    definitions: revise(current.definitions),
    attributes: attributes ?? current.attributes,
  }));
}
