import openapiTS, { astToString, NULL, NUMBER, type SchemaObject, tsUnion } from "openapi-typescript";
import ts from "typescript";
import type { Contract } from "./contract.ts";

const BIGINT = ts.factory.createKeywordTypeNode(ts.SyntaxKind.BigIntKeyword);

function exactInteger(schema: SchemaObject): ts.TypeNode | undefined {
  if (schema.format !== "int64") return undefined;
  return tsUnion([schema.type].flat().includes("null") ? [NUMBER, BIGINT, NULL] : [NUMBER, BIGINT]);
}

export async function renderTypes(contract: Contract): Promise<string> {
  const nodes = await openapiTS(contract.text, {
    rootTypes: true,
    rootTypesNoSchemaPrefix: true,
    defaultNonNullable: false,
    transform: exactInteger,
  });
  return astToString(nodes);
}
