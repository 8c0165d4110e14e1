/** Installs and builds whatever is missing or stale. It runs before anything is installed, so it needs only Node. */
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const BUILD_INPUTS = ["src", "scripts", "openapi.yaml", "package.json", "package-lock.json"];
const STAMP = ".cache/build-stamp";
const LOCK = ".cache/bootstrap-lock";
/** A lock's holder touches it every second, so one untouched for this long was left by a killed process. */
const ABANDONED_AFTER_MS = 20_000;

/** @returns {boolean} */
function isInstalled() {
  // npm writes this record last, so an interrupted install has none.
  const record = "node_modules/.package-lock.json";
  if (!existsSync(record)) return false;
  const [wanted, present] = ["package-lock.json", record].map(
    (file) => JSON.parse(readFileSync(file, "utf8")).packages,
  );
  return Object.entries(wanted).every(
    ([path, { version, optional }]) =>
      path === "" || present[path]?.version === version || (optional && !present[path]),
  );
}

/** @returns {string} */
function fingerprint() {
  const hash = createHash("sha256");
  for (const input of BUILD_INPUTS.filter(existsSync)) {
    const names = statSync(input).isDirectory() ? readdirSync(input, { recursive: true }).sort() : [""];
    for (const path of names.map((name) => join(input, name))) {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats?.isFile()) hash.update(`${path} ${stats.size} ${stats.mtimeMs}\n`);
    }
  }
  return hash.digest("hex");
}

/** @returns {boolean} */
function isBuilt() {
  return existsSync("dist/cli.js") && existsSync(STAMP) && readFileSync(STAMP, "utf8") === fingerprint();
}

/**
 * @param {string} activity
 * @param {string} command
 * @returns {Promise<void>}
 */
async function run(activity, command) {
  console.error(`${activity}...`);
  const [code] = await once(spawn(command, { shell: true, stdio: ["ignore", process.stderr, process.stderr] }), "exit");
  if (code === 0) return;
  console.error(`${activity} failed: see the output of "${command}" above.`);
  process.exit(1);
}

/**
 * Waits for any other bootstrap of this checkout, and keeps the next ones waiting until this process ends.
 * @returns {Promise<void>}
 */
async function takeTurn() {
  mkdirSync(".cache", { recursive: true });
  const release = () => rmSync(LOCK, { force: true });
  for (;;) {
    try {
      writeFileSync(LOCK, "", { flag: "wx" });
      break;
    } catch (error) {
      if (error.code !== "EEXIST") throw error;
      const held = statSync(LOCK, { throwIfNoEntry: false });
      if (held && Date.now() - held.mtimeMs > ABANDONED_AFTER_MS) release();
      await setTimeout(200);
    }
  }
  setInterval(() => utimesSync(LOCK, new Date(), new Date()), 1_000).unref();
  process.on("exit", release);
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
if (!isInstalled() || !isBuilt()) {
  await takeTurn();
  // Without scripts, since no dependency needs one, and this package's own could start a second bootstrap.
  if (!isInstalled()) await run("Installing dependencies", "npm install --no-save --include=dev --ignore-scripts");
  if (!isBuilt()) {
    const built = fingerprint();
    await run("Building", "npm run --silent build");
    writeFileSync(STAMP, built);
  }
}
