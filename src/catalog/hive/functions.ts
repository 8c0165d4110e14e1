import { and, sql } from "drizzle-orm";
import { type ObjectRow, objects } from "../../db/schema/objects.ts";
import type { FunctionDefinition, Identifier } from "../../generated/types.ts";
import { notFound } from "../../paimon/errors.ts";
import type { CatalogContext } from "../core/context.ts";
import { databaseToGet } from "../databases.ts";
import { createFunction, describeFunction, dropFunction, openFunction, redefineFunction } from "../functions.ts";
import { browse, type Part, readableMembers, type Window } from "./browse.ts";
import { choose } from "./choose.ts";

export interface JavaFunction {
  readonly ClassName: string;
  readonly resources: { ResourceType: string; Uri: string }[];
}

type FileDefinition = Extract<FunctionDefinition, { type: "file" }>;

function isJava(definition: FunctionDefinition): definition is FileDefinition {
  return definition.type === "file" && definition.language?.toLowerCase() === "java" && definition.className != null;
}

/** A function that is defined only in SQL or as a lambda counts as missing. */
export function javaFunctionOf(row: ObjectRow): JavaFunction {
  const definition = Object.values(describeFunction(row).definitions).find(isJava);
  if (!definition) throw notFound("FUNCTION", row.name, `Function ${row.name} has no Java class.`);
  const resources = (definition.fileResources ?? []).map(({ resourceType, uri }) => ({
    ResourceType: resourceType?.toUpperCase() ?? "",
    Uri: uri ?? "",
  }));
  return { ClassName: definition.className ?? "", resources };
}

export async function openJavaFunction(context: CatalogContext, name: Identifier): Promise<ObjectRow> {
  const row = await openFunction(context, name);
  javaFunctionOf(row);
  return row;
}

function definitionOf(name: Identifier, type: string, { ClassName, resources }: JavaFunction): FileDefinition {
  const fileResources = resources.map(({ ResourceType, Uri }) => ({
    resourceType: choose("resource type", ResourceType, ["JAR", "FILE", "ARCHIVE"]).toLowerCase(),
    uri: Uri,
  }));
  const language = choose("function type", type, ["JAVA"]);
  return { type: "file", language, className: ClassName, functionName: name.object, fileResources };
}

/** Stored as the definition for Spark, which can run Hive's functions. */
export function createJavaFunction(
  context: CatalogContext,
  name: Identifier,
  type: string,
  udf: JavaFunction,
  attributes?: object,
): Promise<void> {
  const definitions = { spark: definitionOf(name, type, udf) };
  return createFunction(context, name.database, { name: name.object, definitions }, attributes);
}

/** Replaces the definition that these APIs show, and keeps those for other engines. */
export function alterJavaFunction(
  context: CatalogContext,
  name: Identifier,
  type: string,
  udf: JavaFunction,
  attributes?: object,
): Promise<void> {
  const revise = (definitions: Record<string, FunctionDefinition>): Record<string, FunctionDefinition> => {
    const [engine] = Object.entries(definitions).find(([, definition]) => isJava(definition)) ?? [];
    if (engine === undefined) throw notFound("FUNCTION", name.object, `Function ${name.object} has no Java class.`);
    return { ...definitions, [engine]: definitionOf(name, type, udf) };
  };
  return redefineFunction(context, name, revise, attributes);
}

/** Only those with a Java class: Hive has no other kind. */
export async function browseJavaFunctions(
  context: CatalogContext,
  databaseName: string,
  window: Window,
): Promise<Part<ObjectRow>> {
  const database = await databaseToGet(context, databaseName);
  // Postgres would refuse to parse a definition that holds U+0000.
  const definition = sql`replace(${objects.definition}, '\\u0000', '\\u0020')::json`;
  const isJava = sql`exists (select from json_each(${definition} -> 'definitions') as variant
    where variant.value ->> 'type' = 'file' and lower(variant.value ->> 'language') = 'java'
      and variant.value ->> 'className' is not null)`;
  return browse(context, and(readableMembers(context, database, "FUNCTION"), isJava), window);
}

export async function dropJavaFunction(context: CatalogContext, name: Identifier): Promise<void> {
  await openJavaFunction(context, name);
  await dropFunction(context, name);
}
