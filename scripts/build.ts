/** Builds dist/. Each file is replaced in one step, so a server that starts meanwhile gets a whole one. */
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { basename, dirname } from "node:path";
import { type BuildOptions, type BuildResult, build } from "esbuild";
import { EMPTY_IMAGE } from "../src/runtime/database/embedded.ts";
import { readMigrations } from "../src/runtime/database/migrate.ts";
import { packageFile } from "../src/runtime/package-files.ts";
import type { Release } from "../src/runtime/worker/worker.ts";
import { buildConsole } from "./build-console.ts";
import { emptyImage } from "./database-image.ts";
import { declarations } from "./declarations.ts";

const entry = (name: string): string => `src/runtime/entries/${name}.ts`;

function publish(file: string, content: Uint8Array | string, mode = 0o644): void {
  const path = packageFile(file);
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, content, { mode });
  renameSync(draft, path);
}

/** The licence of every package with code in a bundle. */
function licences(inputs: string[]): string {
  const packages = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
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

function bundle(options: BuildOptions): Promise<BuildResult<{ metafile: true; write: false }>> {
  const common = { absWorkingDir: packageFile("."), outdir: "dist", bundle: true, format: "esm" } as const;
  return build({ ...common, ...options, metafile: true, write: false }).catch((error) =>
    // esbuild has already printed what is wrong.
    error.errors?.length ? process.exit(1) : Promise.reject(error),
  );
}

const release: Release = {
  contract: readFileSync(packageFile("openapi.yaml"), "utf8"),
  migrationHashes: readMigrations().map(({ hash }) => hash),
};

const bundles = await Promise.all([
  // One file starts in a fraction of the time of the hundreds of modules it is made from.
  bundle({
    entryPoints: { cli: "src/cli/main.ts", index: entry("index"), testing: entry("testing") },
    platform: "node",
    target: "node20",
    // PGlite finds its WebAssembly beside its own modules.
    external: ["@electric-sql/pglite"],
    // The CommonJS packages in the bundle load Node's built-in modules through `require`.
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  }),
  bundle({
    entryPoints: { worker: entry("worker") },
    target: "es2023",
    conditions: ["workerd"],
    external: ["cloudflare:*", "node:*", ...builtinModules],
    define: { RELEASE: JSON.stringify(release) },
  }),
]);

await buildConsole(publish);
publish(EMPTY_IMAGE, readFileSync(await emptyImage()));
publish("dist/THIRD-PARTY-LICENSES.txt", licences(bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs))));
for (const [file, text] of await declarations(["index", "testing", "worker"].map(entry))) publish(file, text);
for (const { path, contents } of bundles.flatMap(({ outputFiles }) => outputFiles)) {
  publish(`dist/${basename(path)}`, contents, basename(path) === "cli.js" ? 0o755 : 0o644);
}
