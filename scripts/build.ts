/** Builds dist/. Each file is replaced in one step, so a server that starts meanwhile gets a whole one. */
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { basename, dirname, join, relative } from "node:path";
import { type BuildOptions, type BuildResult, build, type Plugin } from "esbuild";
import { EMPTY_IMAGE } from "../src/runtime/database/embedded/open.ts";
import { readMigrations } from "../src/runtime/database/migrate.ts";
import { packageFile } from "../src/runtime/package-files.ts";
import type { Release } from "../src/runtime/worker/worker.ts";
import { buildConsole } from "./build-console.ts";
import { dependencyFaults } from "./build-dependencies.ts";
import { requirePackages } from "./build-require.ts";
import { emptyImage } from "./database-image.ts";
import { declarations } from "./declarations.ts";

const CHUNKS = "chunks";

const entry = (name: string): string => `src/runtime/entries/${name}.ts`;

function publish(file: string, content: Uint8Array | string, mode = 0o644): void {
  const path = packageFile(file);
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, content, { mode });
  renameSync(draft, path);
}

/** The licence of every package with code in the Worker's bundle. The console lists its own. */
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
  return build({ ...common, ...options, sourcemap: true, metafile: true, write: false }).catch((error) =>
    // esbuild has already printed what is wrong.
    error.errors?.length ? process.exit(1) : Promise.reject(error),
  );
}

const release: Release = {
  contract: readFileSync(packageFile("openapi.yaml"), "utf8"),
  migrationHashes: readMigrations().map(({ hash }) => hash),
};

/** The command's launcher leaves the rest to the entry `cli`. */
const leaveMain: Plugin = {
  name: "leave-main",
  setup: ({ onResolve }) => onResolve({ filter: /\/main\.ts$/ }, () => ({ path: "./cli.js", external: true })),
};

const [node, launcher, worker] = await Promise.all([
  // Lakeward's own hundreds of modules load quicker as a few files. Each `import()` starts a file of its own.
  bundle({
    entryPoints: {
      cli: "src/cli/main.ts",
      index: entry("index"),
      testing: entry("testing"),
      "spare-threads": entry("spare-threads"),
      "reader-thread": entry("reader-thread"),
      "database-thread": entry("database-thread"),
    },
    platform: "node",
    target: "node20",
    plugins: [requirePackages],
    splitting: true,
    chunkNames: `${CHUNKS}/[name]-[hash]`,
  }),
  bundle({
    entryPoints: { lakeward: "src/cli/launcher.ts" },
    platform: "node",
    target: "node20",
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    plugins: [leaveMain],
  }),
  bundle({
    entryPoints: { worker: entry("worker") },
    target: "es2023",
    conditions: ["workerd"],
    external: ["cloudflare:*", "node:*", ...builtinModules],
    define: { RELEASE: JSON.stringify(release) },
  }),
]);

const { dependencies } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
const faults = dependencyFaults(node.metafile, Object.keys(dependencies));
if (faults.length > 0) {
  console.error(faults.join("\n"));
  process.exit(1);
}

await buildConsole(publish);
publish(EMPTY_IMAGE, readFileSync(await emptyImage()));
publish("dist/THIRD-PARTY-LICENSES.txt", licences(Object.keys(worker.metafile.inputs)));
for (const [file, text] of await declarations(["index", "testing", "worker"].map(entry))) publish(file, text);

const outputs = new Map(
  [node, launcher, worker].flatMap(({ outputFiles }) => outputFiles).map(({ path, contents }) => [path, contents]),
);
const chunks = packageFile(`dist/${CHUNKS}`);
const isChunk = (path: string): boolean => dirname(path) === chunks;
// The entries go last, so that they never import a chunk that is not there yet.
for (const [path, contents] of [...outputs].sort(([a], [b]) => Number(isChunk(b)) - Number(isChunk(a)))) {
  publish(relative(packageFile("."), path), contents, basename(path) === "lakeward.cjs" ? 0o755 : 0o644);
}
for (const name of readdirSync(chunks))
  if (!outputs.has(join(chunks, name))) rmSync(join(chunks, name), { force: true });
