/** Builds dist/. Each file is replaced in one step, so a server that starts meanwhile gets a whole one. */
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { build, type Metafile } from "esbuild";
import { EMPTY_IMAGE } from "../src/runtime/database/embedded.ts";
import { packageFile } from "../src/runtime/package-files.ts";
import { emptyImage } from "./database-image.ts";

function publish(file: string, content: Uint8Array | string, mode = 0o644): void {
  const path = packageFile(file);
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, content, { mode });
  renameSync(draft, path);
}

/** The licence of every package with code in the bundle. */
function licences({ inputs }: Metafile): string {
  const packages = new Set(
    Object.keys(inputs).flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
  );
  return [...packages]
    .sort()
    .map((directory) => {
      const read = (file: string): string => readFileSync(packageFile(`${directory}/${file}`), "utf8");
      const { name, version, license } = JSON.parse(read("package.json"));
      const texts = readdirSync(packageFile(directory)).filter((file) => /^((un)?licen[cs]e|notice)/i.test(file));
      return [`${name} ${version} (${license})`, ...texts.map(read)].join("\n\n");
    })
    .join(`\n\n${"-".repeat(80)}\n\n`);
}

// One file starts in a fraction of the time of the hundreds of modules it is made from.
const { outputFiles, metafile } = await build({
  absWorkingDir: packageFile("."),
  entryPoints: ["src/cli/main.ts"],
  outfile: "dist/cli.js",
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  // PGlite finds its WebAssembly beside its own modules.
  external: ["@electric-sql/pglite"],
  // The CommonJS packages in the bundle load Node's built-in modules through `require`.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  metafile: true,
  write: false,
  // esbuild has already printed what is wrong.
}).catch((error) => (error.errors?.length ? process.exit(1) : Promise.reject(error)));

publish(EMPTY_IMAGE, readFileSync(await emptyImage()));
publish("dist/THIRD-PARTY-LICENSES.txt", licences(metafile));
for (const { contents } of outputFiles) publish("dist/cli.js", contents, 0o755);
