import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const CONFIG = "drizzle.config.ts";
const DRIZZLE_KIT = "node_modules/drizzle-kit/bin.cjs";

/** Writes a migration for what changed in the database schema. drizzle-kit may ask whether a column was renamed. */
export function writeMigrations(): void {
  if (!existsSync(CONFIG)) return;
  const { status } = spawnSync(process.execPath, [DRIZZLE_KIT, "generate"], { stdio: "inherit" });
  if (status !== 0) throw new Error("drizzle-kit could not generate the migrations.");
}

/** drizzle-kit has no dry run, so it works on a copy. It exits with 0 on some failures, so its words decide. */
export function migrationsAreCurrent(): boolean {
  if (!existsSync(CONFIG)) return true;
  mkdirSync(".cache", { recursive: true });
  const scratch = mkdtempSync(".cache/migrations-");
  try {
    const out = join(scratch, "drizzle");
    if (existsSync("drizzle")) cpSync("drizzle", out, { recursive: true });
    const config = join(scratch, CONFIG);
    writeFileSync(
      config,
      `import base from "../../${CONFIG}";\nexport default { ...base, out: ${JSON.stringify(out)} };`,
    );
    const { stdout, stderr } = spawnSync(process.execPath, [DRIZZLE_KIT, "generate", "--config", config], {
      encoding: "utf8",
      timeout: 120_000,
    });
    process.stderr.write(stderr);
    return stdout.includes("No schema changes");
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
