import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { packageFile } from "../../src/runtime/package-files.ts";

const MANIFEST = JSON.stringify({ private: true, dependencies: { bun: "1.5.0", deno: "2.9.6" } });
const DIRECTORY = packageFile(".cache/runtimes");

/** npm installs the one package of the scope that is for this platform. */
function binary(scope: string, path: string): string {
  const packages = join(DIRECTORY, "node_modules", scope);
  const found = readdirSync(packages)
    .sort()
    .map((name) => join(packages, name, path))
    .find(existsSync);
  if (!found) throw new Error(`No package in ${packages} has ${path}.`);
  return found;
}

/** The paths of Bun and Deno, from their makers' npm packages. */
export async function installRuntimes(): Promise<{ bun: string; deno: string }> {
  const stamp = join(DIRECTORY, "installed");
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== MANIFEST) {
    mkdirSync(DIRECTORY, { recursive: true });
    writeFileSync(join(DIRECTORY, "package.json"), MANIFEST);
    const flags = ["--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund", "--no-update-notifier"];
    await promisify(execFile)("npm", ["install", "--prefix", DIRECTORY, ...flags]);
    writeFileSync(stamp, MANIFEST);
  }
  return { bun: binary("@oven", "bin/bun"), deno: binary("@deno", "deno") };
}
