import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { Writable } from "node:stream";
import { describeOutage } from "../../access/oidc-http.ts";
import { byteLimit } from "../../paimon/byte-limit.ts";
import { SetupError } from "../setup-error.ts";
import { fileOf, type Jar, pathOf } from "./jars.ts";
import { mirrorIn, requestFor } from "./repository.ts";

export interface InstallOptions {
  readonly cacheDir: string;
  /** `~/.m2`. Its jars are used where they lie, and nothing is written there. */
  readonly mavenHome: string;
  readonly repository?: string | undefined;
  readonly signal: AbortSignal;
  onDownload(file: string, position: number, count: number): void;
}

/** More than twice the largest jar, so that a wrong server cannot fill the disk. */
const MAX_JAR_BYTES = 256 * 2 ** 20;

async function isIntact(path: string, { sha256 }: Jar): Promise<boolean> {
  if (!existsSync(path)) return false;
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex") === sha256;
}

async function save(request: Request, path: string, signal: AbortSignal): Promise<void> {
  const response = await fetch(request, { signal });
  if (!response.ok || !response.body) throw new Error(`the repository answered ${response.status}`);
  const bounded = byteLimit(MAX_JAR_BYTES, () => new Error("it is too large to be that jar"));
  await response.body.pipeThrough(bounded).pipeTo(Writable.toWeb(createWriteStream(path)));
}

/** The jar appears whole and checked, or not at all. */
async function download(jar: Jar, request: Request, path: string, signal: AbortSignal): Promise<void> {
  const draft = `${path}.${process.pid}.part`;
  try {
    await save(request, draft, signal).catch((error: unknown) => {
      const wayOut = "Run the command again to go on from here, or name another --repository.";
      throw new SetupError(`Cannot download ${request.url}: ${describeOutage(error)}. ${wayOut}`);
    });
    if (!(await isIntact(draft, jar))) {
      throw new SetupError(
        `${request.url} does not have the SHA-256 ${jar.sha256}, so it was discarded. Name another --repository.`,
      );
    }
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** The paths of the jars, each checked against its SHA-256 now. Only those that are missing or damaged are downloaded. */
export async function installJars(jars: readonly Jar[], options: InstallOptions): Promise<string[]> {
  const { cacheDir, mavenHome, signal } = options;
  const paths: string[] = [];
  const missing: Jar[] = [];
  const cached = (jar: Jar): string => resolve(cacheDir, fileOf(jar));
  for (const jar of jars) {
    const inMaven = join(mavenHome, "repository", pathOf(jar));
    const path = (await isIntact(inMaven, jar)) ? inMaven : cached(jar);
    if (path !== inMaven && !(await isIntact(path, jar))) missing.push(jar);
    paths.push(path);
  }
  if (missing.length === 0) return paths;

  const repository = options.repository ?? mirrorIn(mavenHome);
  await mkdir(cacheDir, { recursive: true });
  for (const [index, jar] of missing.entries()) {
    const request = await requestFor(jar, repository);
    options.onDownload(fileOf(jar), index + 1, missing.length);
    await download(jar, request, cached(jar), signal);
  }
  return paths;
}
