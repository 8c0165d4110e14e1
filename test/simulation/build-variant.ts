import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { compileFunction } from "node:vm";
import { build } from "esbuild";
import { packageFile } from "../../src/runtime/package-files.ts";
import type { runSchedule } from "./schedule.ts";
import type { Variant } from "./variants.ts";

/** The simulation, built anew around the edited source. */
export async function buildVariant({ edits }: Variant): Promise<typeof runSchedule> {
  const edited = new Map<string, string>();
  for (const [file, text, replacement] of edits) {
    const path = packageFile(`src/catalog/${file}`);
    const source = edited.get(path) ?? readFileSync(path, "utf8");
    if (!source.includes(text)) throw new Error(`${file} no longer holds: ${text}`);
    edited.set(path, source.split(text).join(replacement));
  }
  const entry = packageFile("test/simulation/schedule.ts");
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    packages: "external",
    platform: "node",
    format: "cjs",
    write: false,
    plugins: [
      {
        name: "edits",
        setup: ({ onLoad }) =>
          onLoad({ filter: /\.ts$/ }, ({ path }) =>
            edited.has(path) ? { contents: edited.get(path), loader: "ts" } : undefined,
          ),
      },
    ],
  });
  const module: { exports?: { runSchedule: typeof runSchedule } } = {};
  compileFunction(outputFiles[0]?.text ?? "", ["module", "require"])(module, createRequire(entry));
  if (!module.exports) throw new Error("The variant exports nothing.");
  return module.exports.runSchedule;
}
