/** The parts of OpenAPI that the server's own contract uses. */
export interface Schema {
  readonly $ref?: string;
  readonly type?: string | string[];
  readonly format?: string;
  readonly description?: string;
  readonly const?: unknown;
  readonly enum?: unknown[];
  readonly items?: Schema;
  readonly properties?: Record<string, Schema>;
  readonly additionalProperties?: Schema | boolean;
  readonly required?: string[];
  readonly oneOf?: Schema[];
  readonly anyOf?: Schema[];
}

interface Parameter {
  readonly $ref?: string;
  readonly name: string;
  readonly in: string;
  readonly required?: boolean;
  readonly description?: string;
  readonly schema: Schema;
}

interface Payload {
  readonly content?: Record<string, { schema?: Schema }>;
}

interface Definition {
  readonly operationId: string;
  readonly tags: string[];
  readonly summary: string;
  readonly description?: string;
  readonly parameters?: Parameter[];
  readonly requestBody?: Payload;
  readonly responses: Record<string, Payload>;
}

const METHODS = ["get", "post", "put", "patch", "delete"] as const;

export interface Contract {
  readonly info: { version: string; description: string };
  readonly tags: { name: string; description: string }[];
  readonly paths: Record<string, { parameters?: Parameter[] } & Partial<Record<(typeof METHODS)[number], Definition>>>;
  readonly components: { parameters: Record<string, Parameter>; schemas: Record<string, Schema> };
}

export interface Operation extends Definition {
  readonly method: string;
  readonly path: string;
  readonly parameters: Parameter[];
}

function nameIn(reference: string): string {
  return reference.slice(reference.lastIndexOf("/") + 1);
}

export function operationsOf({ paths, components }: Contract): Operation[] {
  return Object.entries(paths).flatMap(([path, item]) =>
    METHODS.flatMap((method) => {
      const definition = item[method];
      if (!definition) return [];
      const parameters = [...(item.parameters ?? []), ...(definition.parameters ?? [])].map(
        (given) => (given.$ref && components.parameters[nameIn(given.$ref)]) || given,
      );
      return { ...definition, method: method.toUpperCase(), path, parameters };
    }),
  );
}

export function resolve(contract: Contract, schema: Schema): Schema {
  const { $ref, ...own } = schema;
  return $ref ? { ...resolve(contract, contract.components.schemas[nameIn($ref)] ?? {}), ...own } : schema;
}

function valuesOf({ additionalProperties }: Schema): Schema | undefined {
  return typeof additionalProperties === "object" ? additionalProperties : undefined;
}

export function typeName(contract: Contract, given: Schema): string {
  const schema = resolve(contract, given);
  const choices = schema.oneOf ?? schema.anyOf;
  if (given.$ref && (schema.properties || choices)) return nameIn(given.$ref);
  if (choices) return [...new Set(choices.map((choice) => typeName(contract, choice)))].join(" | ");
  const fixed = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (fixed) return fixed.map((value) => JSON.stringify(value)).join(" | ");
  const values = valuesOf(schema);
  return [schema.type ?? "any"]
    .flat()
    .map((type) => {
      if (type === "array" && schema.items) return `${typeName(contract, schema.items)}[]`;
      if (type === "object" && values) return `map<${typeName(contract, values)}>`;
      return (type === "integer" && schema.format) || type;
    })
    .join(" | ");
}

/** The objects that a value is, may be, or holds. */
export function shapesOf(contract: Contract, given: Schema): Schema[] {
  const schema = resolve(contract, given);
  if (schema.properties) return [schema];
  return (schema.oneOf ?? schema.anyOf ?? [schema.items ?? valuesOf(schema)]).flatMap((inner) =>
    inner ? shapesOf(contract, inner) : [],
  );
}
