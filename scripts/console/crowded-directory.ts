import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { bearer } from "../../src/client/auth.ts";
import { createClient } from "../../src/client/client.ts";
import { readMigrations } from "../../src/runtime/database/migrate.ts";
import { packageFile } from "../../src/runtime/package-files.ts";
import { createCrowd } from "../../test/console/browser/crowd.ts";
import { startServer } from "../engines/server.ts";

/** Where the directory is kept, as made with all the migrations, with all but the last, and so on. */
function cachePaths(): string[] {
  const hash = createHash("sha256").update(readFileSync(packageFile("test/console/browser/crowd.ts")));
  return readMigrations()
    .map((migration) => packageFile(`.cache/${hash.update(migration.hash).copy().digest("hex").slice(0, 16)}-crowd`))
    .reverse();
}

async function make(path: string): Promise<string> {
  console.error("Creating 3,000 tables, which later runs will reuse...");
  const draft = `${path}.${process.pid}`;
  try {
    const server = await startServer(draft, ".cache/console/crowd.log");
    await createCrowd(createClient({ uri: server.uri, auth: bearer(server.adminToken) })).finally(server.stop);
    rmSync(path, { recursive: true, force: true });
    renameSync(draft, path);
    return path;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** Fills a data directory with the crowd of tables. One that is kept from fewer migrations serves, as a start upgrades it. */
export async function copyCrowdedDirectory(dataDir: string, { fresh = false }): Promise<void> {
  const paths = cachePaths();
  const kept = fresh ? undefined : paths.find(existsSync);
  cpSync(kept ?? (await make(paths[0] ?? "")), dataDir, { recursive: true });
}
