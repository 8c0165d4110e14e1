import type { CatalogContext } from "../../catalog/core/context.ts";
import { mayCreateFunction } from "../../catalog/hive/access/abilities.ts";
import { attributesOf } from "../../catalog/hive/attributes.ts";
import { summarizeWindow } from "../../catalog/hive/browse.ts";
import {
  alterJavaFunction,
  browseJavaFunctions,
  createJavaFunction,
  dropJavaFunction,
  javaFunctionOf,
  openJavaFunction,
} from "../../catalog/hive/functions.ts";
import type { ObjectRow } from "../../db/schema/objects.ts";
import type { Udf, UdfInput } from "../../generated/las/types.ts";
import type { Handlers, Session } from "./handler.ts";
import { DONE, page, stamps, windowOf } from "./wire-format.ts";

const NOT_KEPT = { ResourceSchemaName: null, ResourceName: null, InputParam: "", OutputParam: "", UseCases: "" };

function describe(
  context: CatalogContext,
  { label }: Session,
  SchemaName: string,
  AllowCreate: boolean,
  row: ObjectRow,
): Udf {
  const { ClassName, resources } = javaFunctionOf(row);
  const { Owner, CreateTime, AllowEdition, AllowDeletion } = stamps(context, row);
  return {
    CatalogName: label(context.catalog.name),
    SchemaName,
    UDFName: row.name,
    Type: "JAVA",
    ClassName,
    ResourceUris: resources,
    AdvancedParams: attributesOf<UdfInput>(row).AdvancedParams ?? [],
    Owner,
    CreateTime,
    AllowCreate,
    AllowEdit: AllowEdition,
    AllowDeletion,
    ...NOT_KEPT,
  };
}

function writing(write: typeof createJavaFunction): (input: UdfInput, session: Session) => Promise<typeof DONE> {
  return async ({ CatalogName, SchemaName, UDFName, Type, ClassName, ResourceUris, AdvancedParams }, { open }) => {
    const name = { database: SchemaName, object: UDFName };
    await write(await open(CatalogName), name, Type, { ClassName, resources: ResourceUris }, { AdvancedParams });
    return DONE;
  };
}

export const functionHandlers = {
  async ListUDF(input, session) {
    const context = await session.open(input.CatalogName);
    const { items: UDFMetadata, total } = await summarizeWindow(
      windowOf(input, input.UDFName),
      (part) => browseJavaFunctions(context, input.SchemaName, part),
      async (rows) => {
        const mayCreate = await mayCreateFunction(context, input.SchemaName);
        return rows.map((row) => describe(context, session, input.SchemaName, mayCreate, row));
      },
    );
    return { ...page(input, UDFMetadata, await total()), UDFMetadata };
  },

  async GetFunction({ CatalogName, SchemaName, UDFName }, session) {
    const context = await session.open(CatalogName);
    const row = await openJavaFunction(context, { database: SchemaName, object: UDFName });
    return describe(context, session, SchemaName, await mayCreateFunction(context, SchemaName), row);
  },

  CreateFunction: writing(createJavaFunction),
  AlterFunction: writing(alterJavaFunction),

  async DropFunction({ CatalogName, SchemaName, UDFName }, { open }) {
    await dropJavaFunction(await open(CatalogName), { database: SchemaName, object: UDFName });
    return DONE;
  },
} satisfies Handlers<"functions">;
