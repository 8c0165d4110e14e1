import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { packageFile } from "../src/runtime/package-files.ts";
import { cachedFile } from "./database-image.ts";

const SPECIFIER = /(?<=^(?:import|export) [^;]*?from ")[^"]+/gm;

/** TypeScript takes longer to load than the rest of the build takes to run, so it is loaded only for a changed file. */
async function declare(file: string): Promise<string> {
  const source = readFileSync(packageFile(file), "utf8");
  const compiler = readFileSync(packageFile("node_modules/typescript/package.json"), "utf8");
  const path = await cachedFile("declaration.d.ts", [source, compiler], async () => {
    const { default: ts } = await import("typescript");
    const { outputText, diagnostics: [problem] = [] } = ts.transpileDeclaration(source, { fileName: file });
    if (problem) throw new Error(`${file}: ${ts.flattenDiagnosticMessageText(problem.messageText, "\n")}`);
    return Buffer.from(outputText);
  });
  return readFileSync(path, "utf8");
}

/**
 * The declarations of these modules and of all that they refer to, by path under `dist/types`. They may refer to no
 * package, so that a user needs nobody else's types.
 */
export async function declarations(entries: readonly string[]): Promise<Map<string, string>> {
  const files = new Set(entries);
  const output = new Map<string, string>();
  for (const file of files) {
    const text = (await declare(file)).replace(SPECIFIER, (specifier) => {
      if (!specifier.startsWith(".")) throw new Error(`The public types in ${file} refer to ${specifier}.`);
      files.add(posix.join(posix.dirname(file), specifier));
      return specifier.replace(/\.ts$/, ".js");
    });
    output.set(file.replace(/^src\/(.*)\.ts$/, "dist/types/$1.d.ts"), text);
  }
  return output;
}
