import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readContract } from "./contract.ts";
import { renderOperations } from "./operations.ts";
import { renderTypes } from "./types.ts";
import { renderValidators, VALIDATOR_DECLARATIONS } from "./validators.ts";

export interface Target {
  contract: string;
  folder: string;
}

export interface Output {
  file: string;
  text: string;
}

/** The generated files that are missing or differ from what the contract gives. Writes nothing. */
export async function staleOutputs(target: Target): Promise<Output[]> {
  const contract = readContract(target.contract);
  const banner = `// Generated from ${basename(target.contract)} by \`npm run generate\`. Do not edit.\n\n`;
  const texts = {
    "types.ts": await renderTypes(contract),
    "operations.ts": renderOperations(contract),
    "validators.js": await renderValidators(contract),
    "validators.d.ts": VALIDATOR_DECLARATIONS,
  };
  return Object.entries(texts)
    .map(([name, text]) => ({ file: join(target.folder, name), text: banner + text }))
    .filter(isStale);
}

export function isStale({ file, text }: Output): boolean {
  return !existsSync(file) || readFileSync(file, "utf8") !== text;
}

export function writeOutput({ file, text }: Output): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}
