import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { CONSOLE_DIRECTORY } from "../src/runtime/console-files.ts";
import { packageFile } from "../src/runtime/package-files.ts";

const INPUTS = [
  "src/console",
  "src/client",
  "src/expression",
  "src/generated/operations.ts",
  "scripts/build-console.ts",
  "package.json",
  "package-lock.json",
];
const STAMP = ".cache/console-stamp";
const PAGE = `${CONSOLE_DIRECTORY}/index.html`;

function filesAt(path: string): string[] {
  if (!existsSync(packageFile(path))) return [];
  if (!statSync(packageFile(path)).isDirectory()) return [path];
  return readdirSync(packageFile(path))
    .sort()
    .flatMap((name) => filesAt(`${path}/${name}`));
}

function fingerprint(paths: string[]): string {
  const hash = createHash("sha256");
  for (const file of paths.flatMap(filesAt)) hash.update(file).update(readFileSync(packageFile(file)));
  return hash.digest("hex");
}

/** Builds the console, unless nothing that it is made from has changed. */
export async function buildConsole(publish: (file: string, content: Uint8Array | string) => void): Promise<void> {
  const inputs = fingerprint(INPUTS);
  // The output counts too, so that a missing or altered file is built again.
  const stamp = (): string => `${inputs} ${fingerprint([CONSOLE_DIRECTORY])}`;
  if (existsSync(packageFile(STAMP)) && readFileSync(packageFile(STAMP), "utf8") === stamp()) return;

  // Vite otherwise bundles React's development build whenever a test runner started this.
  process.env.NODE_ENV = "production";
  const [{ build }, { default: react }] = await Promise.all([import("vite"), import("@vitejs/plugin-react")]);
  const result = await build({
    configFile: false,
    envDir: false,
    root: packageFile("src/console"),
    // Relative to the page's <base>, which the server sets.
    base: "./",
    logLevel: "warn",
    plugins: [react()],
    build: {
      write: false,
      target: ["chrome123", "firefox120", "safari17.5"],
      // The content security policy allows no data: URL.
      assetsInlineLimit: 0,
      modulePreload: { polyfill: false },
      sourcemap: true,
      reportCompressedSize: false,
      license: { fileName: "THIRD-PARTY-LICENSES.md" },
    },
  });

  const files = new Map(
    [result]
      .flat()
      .flatMap((bundle) => ("output" in bundle ? bundle.output : []))
      .map((file) => [`${CONSOLE_DIRECTORY}/${file.fileName}`, file.type === "chunk" ? file.code : file.source]),
  );
  const stale = filesAt(CONSOLE_DIRECTORY).filter((file) => !files.has(file));
  // The page goes last, so that it never names a file that is not there yet.
  for (const [file, content] of [...files].sort(([a], [b]) => Number(a === PAGE) - Number(b === PAGE)))
    publish(file, content);
  for (const file of stale) rmSync(packageFile(file), { force: true });
  publish(STAMP, stamp());
}
