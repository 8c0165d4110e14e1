import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { packageFile } from "../src/runtime/package-files.ts";

const BELOW_ACCESS = ["db", "storage", "paimon"];

/** What each folder of src/ may import, besides itself, `generated` and `expression`. */
const MAY_IMPORT: Record<string, string[]> = {
  cli: ["runtime", "conformance", "client"],
  console: ["client"],
  conformance: ["client"],
  client: [],
  runtime: ["api", "catalog", "access", ...BELOW_ACCESS],
  api: ["catalog", "access", ...BELOW_ACCESS],
  catalog: ["access", ...BELOW_ACCESS],
  access: BELOW_ACCESS,
  db: ["paimon"],
  storage: ["paimon"],
  paimon: [],
  expression: [],
  generated: [],
};

const NODE_FOLDERS = ["cli", "runtime"];
const NODE_PACKAGES = /^(postgres|pino|commander|@electric-sql\/|@hono\/node-server|drizzle-orm\/(pglite|postgres-js))/;
const NODE_GLOBALS = ["process", "Buffer", "global", "require", "setImmediate", "__dirname", "eval", "Function"];

function violations(file: string, source: string) {
  const [folder = ""] = file.split("/");
  const allowed = MAY_IMPORT[folder];
  if (!allowed) return [`${file} is in no known folder`];
  const portable = !NODE_FOLDERS.includes(folder);

  const found = [];
  for (const [, specifier = ""] of source.matchAll(
    /(?:^(?:import|export|\})[^"\n]*\bfrom |^import |\bimport\()"([^"]+)"/gm,
  )) {
    const target = specifier.startsWith(".") && posix.join(posix.dirname(file), specifier).split("/")[0];
    const wrong = target
      ? ![folder, "generated", "expression", ...allowed].includes(target)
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

test("imports point one way, and only the runtime and the command line depend on Node", () => {
  const files = readdirSync(packageFile("src"), { recursive: true, encoding: "utf8" })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => /\.(tsx?|js)$/.test(file));
  expect(files).toContain("paimon/errors.ts");
  expect(files.flatMap((file) => violations(file, readFileSync(packageFile(`src/${file}`), "utf8")))).toEqual([]);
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
