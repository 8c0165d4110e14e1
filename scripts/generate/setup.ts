import standaloneCode from "ajv/dist/standalone/index.js";
import { createAjv } from "./ajv.ts";
import { type Contract, readContract } from "./contract.ts";
import { isStale, type Output } from "./outputs.ts";
import { renderTypes } from "./types.ts";
import { bundled } from "./validators.ts";

const BANNER = "// Generated from setup.yaml by `npm run generate`. Do not edit.\n\n";

const DECLARATIONS = `import type { ValidationError } from "../validators.js";
import type { Setup } from "./types.ts";

export interface SetupSchemaError extends ValidationError {
  propertyName?: string;
  parentSchema: { properties?: object; pattern?: string; $comment?: string; writeOnly?: boolean };
}

/** It turns text into numbers and booleans where the schema wants those. */
export declare const isSetup: ((data: unknown) => data is Setup) & { errors?: SetupSchemaError[] | null };
`;

/** Editors know plain JSON Schema, and no discriminator. */
function forEditors({ schemas }: Contract): object {
  const { Setup, ...definitions } = schemas;
  const whole = { $schema: "http://json-schema.org/draft-07/schema#", ...Setup, definitions };
  return JSON.parse(JSON.stringify(whole), (key, value) => {
    if (key === "$ref") return value.replace("#/components/schemas/", "#/definitions/");
    return key === "discriminator" ? undefined : value;
  });
}

/** The types, the validator and the published schema of a set-up file, all from one contract. */
export async function staleSetupOutputs(): Promise<Output[]> {
  const contract = readContract("contracts/setup.yaml");
  const ajv = createAjv(contract, { code: { source: true }, allErrors: true, coerceTypes: true, verbose: true });
  const validator = await bundled(standaloneCode(ajv, { Setup: "Setup" }), "export const isSetup = exports.Setup;");
  const schema = forEditors(contract);
  const sources = {
    "types.ts": await renderTypes(contract),
    "validator.js": validator,
    "validator.d.ts": DECLARATIONS,
    "schema.ts": `export const SETUP_SCHEMA: string = ${JSON.stringify(JSON.stringify(schema))};\n`,
  };
  return [
    ...Object.entries(sources).map(([name, text]) => ({ file: `src/generated/setup/${name}`, text: BANNER + text })),
    { file: "contracts/setup.schema.json", text: `${JSON.stringify(schema, null, 2)}\n` },
  ].filter(isStale);
}
