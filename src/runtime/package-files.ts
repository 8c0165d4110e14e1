import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

// This module runs both from src/ and bundled into dist/, which lie at different depths.
function findRoot(directory: string): string {
  if (existsSync(join(directory, "package.json"))) return directory;
  if (dirname(directory) === directory) throw new Error("Lakeward's package.json is missing. Install it again.");
  return findRoot(dirname(directory));
}

const root = findRoot(dirname(fileURLToPath(import.meta.url)));

/** The absolute path of a file that ships in this package. */
export function packageFile(path: string): string {
  return join(root, path);
}
