import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { packageFile } from "../../src/runtime/package-files.ts";
import { scratchDirectory } from "../support/scratch.ts";

/** An installed package whose build appends its one source file to its output. */
function checkout() {
  const root = scratchDirectory();
  const write = (file: string, content: string) => {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), content);
  };
  write("scripts/bootstrap.mjs", readFileSync(packageFile("scripts/bootstrap.mjs"), "utf8"));
  write(
    "scripts/build.cjs",
    `const fs = require("fs");
     const source = fs.readFileSync("src/main", "utf8");
     if (source === "broken") process.exit(1);
     fs.mkdirSync("dist", { recursive: true });
     fs.appendFileSync("dist/cli.js", source);`,
  );
  write("package.json", '{"scripts": {"build": "node scripts/build.cjs"}}');
  write("package-lock.json", '{"packages": {}}');
  write("node_modules/.package-lock.json", '{"packages": {}}');
  write("src/main", "a");
  return {
    root,
    write,
    bootstrap: () => promisify(execFile)(process.execPath, [join(root, "scripts/bootstrap.mjs")]),
    builds: () => readFileSync(join(root, "dist/cli.js"), "utf8"),
  };
}

test("it builds once for each change, however many run at once, and a failed build stays stale", async () => {
  const { write, bootstrap, builds } = checkout();
  await Promise.all([bootstrap(), bootstrap(), bootstrap()]);
  expect(await bootstrap()).toEqual({ stdout: "", stderr: "" });
  expect(builds()).toBe("a");

  write("src/main", "broken");
  await expect(bootstrap()).rejects.toThrow("Building failed");
  await expect(bootstrap()).rejects.toThrow("Building failed");
  write("src/main", "b");
  await bootstrap();
  expect(builds()).toBe("ab");
});

test("a lock left by a killed run does not hold up the next", async () => {
  const { root, write, bootstrap, builds } = checkout();
  write(".cache/bootstrap-lock", "");
  utimesSync(join(root, ".cache/bootstrap-lock"), 0, 0);
  await bootstrap();
  expect(builds()).toBe("a");
});
