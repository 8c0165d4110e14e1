import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { transformSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { packageFile } from "../../src/runtime/package-files.ts";
import { circles, importsOf, type Sources } from "./imports.ts";

const BELOW_ACCESS = ["db", "storage", "paimon"];

/** What each folder of src/ may import, besides itself, `generated` and `expression`. */
const MAY_IMPORT: Record<string, string[]> = {
  cli: ["runtime", "conformance", "client"],
  console: ["client"],
  conformance: ["client"],
  client: [],
  runtime: ["api", "catalog", "engines", "access", ...BELOW_ACCESS],
  api: ["catalog", "access", ...BELOW_ACCESS],
  catalog: ["engines", "iceberg", "access", ...BELOW_ACCESS],
  access: BELOW_ACCESS,
  engines: ["paimon"],
  iceberg: ["paimon"],
  db: ["paimon"],
  storage: ["paimon"],
  paimon: [],
  expression: [],
  generated: [],
};

const NODE_FOLDERS = ["cli", "runtime"];
const NODE_PACKAGES = /^(postgres|pino|commander|@electric-sql\/|@hono\/node-server|drizzle-orm\/(pglite|postgres-js))/;
const NODE_GLOBALS = ["process", "Buffer", "global", "require", "setImmediate", "__dirname", "eval", "Function"];

/** From the bottom up. Whatever else lies in catalog/ is an operation. */
const CATALOG_LAYERS = ["core", "state", "changes", "operations", "hive"];

function layerOf(path: string) {
  const [, folder] = path.split("/");
  return CATALOG_LAYERS.indexOf(CATALOG_LAYERS.includes(folder) ? folder : "operations");
}

function mayImport(file: string, target: string) {
  const [from, to] = [file.split("/")[0], target.split("/")[0]];
  if (from === "catalog" && to === "catalog") return layerOf(target) <= layerOf(file);
  return [from, "generated", "expression", ...MAY_IMPORT[from]].includes(to);
}

function violations(file: string, source: string) {
  const [folder] = file.split("/");
  if (!MAY_IMPORT[folder]) return [`${file} is in no known folder`];
  const portable = !NODE_FOLDERS.includes(folder);

  const found = [];
  for (const { specifier, target } of importsOf(file, source)) {
    const wrong = target
      ? !mayImport(file, target)
      : portable && (isBuiltin(specifier) || NODE_PACKAGES.test(specifier));
    if (wrong) found.push(`${file} imports ${specifier}`);
  }
  if (portable && NODE_GLOBALS.some((name) => source.includes(name))) {
    // esbuild replaces only true references to a global: not comments, strings, properties or local names.
    const define = Object.fromEntries(NODE_GLOBALS.map((name) => [name, `FORBIDDEN_${name}`]));
    const { code } = transformSync(source, { loader: file.endsWith("x") ? "tsx" : "ts", define });
    for (const [, name] of code.matchAll(/FORBIDDEN_(\w+)/g)) found.push(`${file} uses ${name}`);
  }
  return found;
}

const SOURCES: Sources = Object.fromEntries(
  readdirSync(packageFile("src"), { recursive: true, encoding: "utf8" })
    .filter((file) => /\.(tsx?|js)$/.test(file))
    .map((file) => [file.replaceAll("\\", "/"), readFileSync(packageFile(`src/${file}`), "utf8")]),
);

describe("src/", () => {
  test("has imports that point one way, and only its runtime and command line depend on Node", () => {
    expect(Object.keys(SOURCES)).toContain("paimon/errors.ts");
    expect(Object.entries(SOURCES).flatMap(([file, source]) => violations(file, source))).toEqual([]);
  });

  test("takes no advisory lock, which Hyperdrive does not support", () => {
    expect(Object.keys(SOURCES).filter((file) => /pg_(try_)?advisory/.test(SOURCES[file]))).toEqual([]);
  });

  test("has no circle of imports between files or sibling folders", () => {
    expect(circles(SOURCES)).toEqual([]);
  });
});

describe("the architecture page", () => {
  const page = readFileSync(packageFile("docs/development/architecture.md"), "utf8");

  test("names functions that are in the files that it links to", () => {
    const named = [...page.matchAll(/`(\w+)`\s+(?:in|of)\s+\[[^\]]+\]\(\.\.\/\.\.\/src\/([^)]+)\)/g)];
    expect(named.map(([, name]) => name)).toEqual(expect.arrayContaining(["recordCommit", "changeTable"]));
    expect(
      named.filter(([, name, file]) => !SOURCES[file].match(`function\\*? ${name}[(<]`)).map(([text]) => text),
    ).toEqual([]);
  });

  test("has each folder of catalog/ on its map", () => {
    const folders = new Set(Object.keys(SOURCES).flatMap((file) => /^catalog\/([^/]+\/)/.exec(file)?.[1] ?? []));
    expect(folders).toContain("changes/");
    expect([...folders].filter((folder) => !page.includes(`catalog/${folder})`))).toEqual([]);
  });
});

test.each([
  ['import type { A } from "../api/app.ts";', "imports ../api/app.ts"],
  ['export {\n  a,\n} from "../runtime/server.ts";', "imports ../runtime/server.ts"],
  ['await import("node:fs");', "imports node:fs"],
  ['import "crypto";', "imports crypto"],
  ['import postgres from "postgres";', "imports postgres"],
  ['Buffer.from("process");', "uses Buffer"],
  ['export const f = new Function("");', "uses Function"],
])("%j is a violation in catalog/", (source, violation) => {
  expect(violations("catalog/a.ts", source)).toEqual([`catalog/a.ts ${violation}`]);
});

test.each([
  ["catalog/core/a.ts", "../state/table.ts"],
  ["catalog/state/policies/a.ts", "../../changes/change.ts"],
  ["catalog/changes/a.ts", "../tables/alter.ts"],
  ["catalog/changes/a.ts", "../views.ts"],
  ["catalog/tables/a.ts", "../hive/tables.ts"],
  ["catalog/a.ts", "./hive/tables.ts"],
])("%s may not import %s, which lies above it", (file, specifier) => {
  expect(violations(file, `import type { A } from "${specifier}";`)).toEqual([`${file} imports ${specifier}`]);
});

test.each([
  [
    "two files, by types alone",
    { "a/x.ts": 'import type { Y } from "./y.ts";', "a/y.ts": 'type Z = import("./x.ts").X;' },
    2,
  ],
  [
    "three files",
    { "x.ts": 'import "./y.ts";', "y.ts": 'export * from "./z.ts";', "z.ts": 'await import("./x.ts");' },
    3,
  ],
  ["two folders whose files form none", { "a/b/x.ts": 'import "../c/y.ts";', "a/c/z.ts": 'import "../b/w.ts";' }, 2],
  ["a file and the folder beside it", { "a/x.ts": 'import "./b/y.ts";', "a/b/z.ts": 'import "../x.ts";' }, 2],
])("a circle of %s is found", (_, sources, length) => {
  expect(circles(sources)).toEqual([expect.objectContaining({ length })]);
});

test("two ways to one file are no circle", () => {
  const sources = { "x.ts": 'import "./y.ts"; import "./z.ts";', "y.ts": 'import "./z.ts";', "z.ts": "" };
  expect(circles(sources)).toEqual([]);
});
