import type { CatalogContext } from "../../catalog/core/context.ts";
import { createFunction, describeFunction, openFunction, redefineFunction } from "../../catalog/functions.ts";
import type { ObjectRow } from "../../db/schema/objects.ts";
import type { FunctionDefinition, Identifier } from "../../generated/types.ts";
import { notFound } from "../../paimon/errors.ts";
import { choose } from "./input.ts";

export interface JavaFunction {
  readonly ClassName: string;
  readonly resources: { ResourceType: string; Uri: string }[];
}

type FileDefinition = Extract<FunctionDefinition, { type: "file" }>;

function isJava(definition: FunctionDefinition): definition is FileDefinition {
  return definition.type === "file" && definition.language?.toLowerCase() === "java" && definition.className != null;
}

/** Hive has no word for a function in SQL or a lambda, so there is none such. */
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

/** It is defined for Spark, which runs Hive's functions. */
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
