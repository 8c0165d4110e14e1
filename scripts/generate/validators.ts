import standaloneCode from "ajv/dist/standalone/index.js";
import { build } from "esbuild";
import { createAjv, forAjv } from "./ajv.ts";
import type { Contract, JsonSchema, Operation } from "./contract.ts";

export const VALIDATOR_DECLARATIONS = `import type { OperationId } from "./operations.ts";

export interface ValidationError {
  instancePath: string;
  message: string;
  keyword: string;
  params: Record<string, unknown>;
}

/** After a call that returns false, the first of \`errors\` says why. */
export type Validator = ((data: unknown) => boolean) & { errors?: ValidationError[] | null };

/** A query validator expects integer parameters as numbers. */
export declare const validators: { [K in OperationId]: { path?: Validator; query?: Validator; body?: Validator } };
`;

function parametersIn(place: string, operation: Operation): JsonSchema | undefined {
  const parameters = operation.parameters.filter((parameter) => parameter.in === place);
  if (parameters.length === 0) return undefined;
  return {
    type: "object",
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
  };
}

/** One module with no imports that compiles nothing at run time, which edge runtimes forbid. */
export async function renderValidators(contract: Contract): Promise<string> {
  const ajv = createAjv(contract, { code: { source: true } });
  const names = new Map<string, string>();

  function validatorFor(schema: JsonSchema): string {
    const converted = forAjv(schema);
    const key = JSON.stringify(converted);
    const known = names.get(key);
    if (known) return known;
    const name = converted.$ref ?? `request${names.size}`;
    if (!converted.$ref) ajv.addSchema(converted, name);
    names.set(key, name);
    return name;
  }

  const rows = contract.operations.map((operation) => {
    const parts = {
      path: parametersIn("path", operation),
      query: parametersIn("query", operation),
      body: operation.body,
    };
    const fields = Object.entries(parts).flatMap(([part, schema]) =>
      schema ? `${part}: exports.${validatorFor(schema)}` : [],
    );
    return `${operation.id}: { ${fields.join(", ")} }`;
  });
  const compiled = standaloneCode(ajv, Object.fromEntries([...names.values()].map((name) => [name, name])));
  return bundled(compiled, `export const validators = { ${rows.join(",\n")} };`);
}

/** @param exported Statements that export what Ajv's code has put in `exports`. */
export async function bundled(compiled: string, exported: string): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents: `const exports = {};\n${compiled}\n${exported}`, resolveDir: import.meta.dirname },
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    lineLimit: 400,
    write: false,
  });
  return outputFiles.map(({ text }) => text).join("");
}
