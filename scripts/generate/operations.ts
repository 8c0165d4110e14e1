import { type Contract, type JsonSchema, lookUp, type Operation } from "./contract.ts";

function typeOf(schema: JsonSchema, contract: Contract): JsonSchema["type"] {
  return schema.$ref ? typeOf(lookUp(contract.schemas, schema.$ref), contract) : schema.type;
}

function renderRow({ id, method, path, tag, parameters, body, reply, isFile }: Operation, contract: Contract): string {
  const query = parameters
    .filter((parameter) => parameter.in === "query")
    .map(({ name, schema }) => [name, typeOf(schema, contract)]);
  const row = { method, path, tag, query: Object.fromEntries(query), hasBody: !!body, hasReply: !!reply, isFile };
  return `  ${id}: ${JSON.stringify(row)},\n`;
}

export function renderOperations(contract: Contract): string {
  const rows = contract.operations.map((operation) => renderRow(operation, contract));
  return `export const operations = {\n${rows.join("")}} as const;\n\nexport type OperationId = keyof typeof operations;\n`;
}
