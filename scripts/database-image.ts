import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createEmptyImage } from "../src/runtime/database/embedded/pglite.ts";
import { packageFile } from "../src/runtime/package-files.ts";

/** The path of a file in `.cache/` that is made once for each value of its inputs. Several processes may ask at once. */
export async function cachedFile(name: string, inputs: unknown, make: () => Promise<Uint8Array>): Promise<string> {
  const key = createHash("sha256").update(JSON.stringify(inputs)).digest("hex").slice(0, 16);
  const path = packageFile(`.cache/${key}-${name}`);
  if (existsSync(path)) return path;
  mkdirSync(packageFile(".cache"), { recursive: true });
  const draft = `${path}.${crypto.randomUUID()}`;
  writeFileSync(draft, await make());
  renameSync(draft, path);
  return path;
}

/** The path of the embedded database's empty image. */
export function emptyImage(): Promise<string> {
  const inputs = ["node_modules/@electric-sql/pglite/package.json", "src/runtime/database/embedded/pglite.ts"];
  return cachedFile(
    "empty-database.tar.gz",
    inputs.map((file) => readFileSync(packageFile(file), "utf8")),
    createEmptyImage,
  );
}
