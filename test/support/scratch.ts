import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** An empty directory that is deleted after the current test, and after any clean-up that the test registers later. */
export function scratchDirectory() {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "lakeward-")));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true, maxRetries: 3 }));
  return directory;
}
