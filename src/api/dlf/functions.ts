import type { CatalogContext } from "../../catalog/core/context.ts";
import {
  alterJavaFunction,
  browseJavaFunctions,
  createJavaFunction,
  dropJavaFunction,
  type JavaFunction,
  javaFunctionOf,
  openJavaFunction,
} from "../../catalog/hive/functions.ts";
import { spellDatabase, spellMember } from "../../catalog/hive/names.ts";
import type { ObjectRow } from "../../db/schema/objects.ts";
import type { FunctionInput, Udf } from "../../generated/dlf/types.ts";
import type { Identifier } from "../../generated/types.ts";
import { unsupported } from "../../paimon/errors.ts";
import { creating } from "./errors.ts";
import type { Handlers, Input, Session } from "./handler.ts";
import { newName, stamps, windowOf } from "./wire-format.ts";

function describe({ catalog }: CatalogContext, DatabaseName: string, row: ObjectRow): Udf {
  const { ClassName, resources: ResourceUri } = javaFunctionOf(row);
  return {
    CatalogId: catalog.name,
    DatabaseName,
    FunctionName: row.name,
    FunctionType: "JAVA",
    ClassName,
    ResourceUri,
    ...stamps(row),
  };
}

function read({ FunctionType, ClassName, ResourceUri = [] }: FunctionInput): [type: string, JavaFunction] {
  return [FunctionType || "JAVA", { ClassName, resources: ResourceUri }];
}

async function locate(input: Input<"GetFunction">, { open }: Session): Promise<[CatalogContext, Identifier]> {
  const context = await open(input.CatalogId);
  return [
    context,
    await spellMember(context, ["FUNCTION"], { database: input.DatabaseName, object: input.FunctionName }),
  ];
}

async function list(
  input: Input<"ListFunctions">,
  { open }: Session,
): Promise<{ Functions: Udf[]; NextPageToken: string }> {
  const context = await open(input.CatalogId);
  const database = await spellDatabase(context, input.DatabaseName);
  const { items, next } = await browseJavaFunctions(context, database, windowOf(input, input.FunctionNamePattern));
  return {
    Functions: items.map((row) => describe(context, database, row)),
    NextPageToken: next ?? "",
  };
}

export const functionHandlers = {
  async CreateFunction({ FunctionInput: given, ...input }, session) {
    const FunctionName = newName(given.FunctionName, "function");
    await creating(createJavaFunction(...(await locate({ ...input, FunctionName }, session)), ...read(given)));
  },

  async UpdateFunction(input, session) {
    const { FunctionName, FunctionInput: given } = input;
    if ((given.FunctionName || FunctionName).toLowerCase() !== FunctionName.toLowerCase())
      throw unsupported("A function cannot be renamed. Create another.");
    await alterJavaFunction(...(await locate(input, session)), ...read(given));
  },

  async GetFunction(input, session) {
    const [context, name] = await locate(input, session);
    return { Function: describe(context, name.database, await openJavaFunction(context, name)) };
  },

  DeleteFunction: async (input, session) => dropJavaFunction(...(await locate(input, session))),
  ListFunctions: list,

  async ListFunctionNames(input, session) {
    const { Functions, NextPageToken } = await list(input, session);
    return { FunctionNames: Functions.map(({ FunctionName }) => FunctionName), NextPageToken };
  },
} satisfies Handlers<"functions">;
