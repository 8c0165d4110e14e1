import fs from "node:fs";
import { dirname } from "node:path";

/** Flushes a file, or a directory's entries, to disk. */
export function syncPath(path: string): void {
  // Windows cannot flush a directory, and flushes a file only through a handle that may write.
  const windows = process.platform === "win32";
  if (windows && fs.statSync(path).isDirectory()) return;
  const descriptor = fs.openSync(path, windows ? "r+" : "r");
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Makes a file that only its owner may read, whole or not at all. False if one is there, which is then kept. */
export function createPrivateFile(path: string, content: string | Uint8Array): boolean {
  const draft = `${path}.${crypto.randomUUID()}`;
  try {
    fs.writeFileSync(draft, content, { mode: 0o600, flush: true });
    fs.linkSync(draft, path);
    syncPath(dirname(path));
    return true;
  } catch (error) {
    if (fs.existsSync(path)) return false;
    throw error;
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
