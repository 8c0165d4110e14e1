import { homedir } from "node:os";
import { join } from "node:path";
import { paginate } from "../client/paging.ts";
import type { Engine } from "../generated/types.ts";
import { startGateway } from "../runtime/local-engine/gateway.ts";
import { installJars } from "../runtime/local-engine/install.ts";
import { JARS } from "../runtime/local-engine/jars.ts";
import { findJava } from "../runtime/local-engine/java.ts";
import { HOST } from "../runtime/local-engine/jvm-settings.ts";
import type { Session } from "./remote/command.ts";
import { CommandError, EXIT } from "./remote/exit.ts";
import { collect, type Output } from "./remote/output.ts";

export interface LocalEngineFlags {
  readonly name: string;
  readonly port?: number;
  readonly memory: number;
  readonly maxJobs?: number;
  readonly repository?: string;
  readonly cacheDir: string;
  readonly downloadOnly?: boolean;
}

/** Runs the work with a signal that Ctrl-C aborts. Whatever fails after that is no failure. */
async function untilInterrupted(work: (stopping: AbortController) => Promise<void>): Promise<void> {
  const stopping = new AbortController();
  let isInterrupted = false;
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(name, () => {
      isInterrupted = true;
      stopping.abort();
    });
  }
  await work(stopping).catch((error: unknown) => {
    if (!isInterrupted) throw error;
  });
}

function install({ cacheDir, repository }: LocalEngineFlags, out: Output, signal: AbortSignal): Promise<string[]> {
  return installJars(JARS, {
    cacheDir,
    repository,
    signal,
    mavenHome: join(homedir(), ".m2"),
    onDownload: (file, position, count) => out.note(`Downloading ${file} (${position} of ${count})`),
  });
}

export async function downloadOnly(flags: LocalEngineFlags, out: Output): Promise<void> {
  const stopping = new AbortController();
  process.once("SIGINT", () => stopping.abort());
  const jars = await install(flags, out, stopping.signal);
  out.done(`The local engine's ${jars.length} jars are in place.`, { jars });
}

/** The registration that this run replaces. Asked first, so that a refusal does not wait for the download. */
async function earlierRun({ call, flags }: Session<LocalEngineFlags>): Promise<Engine | undefined> {
  if (!(await call("getCaller")).admin) {
    throw new CommandError("Only an administrator may register an engine.", EXIT.denied);
  }
  const engines = await collect(paginate("engines", (pageToken) => call("listEngines", { query: { pageToken } })));
  const earlier = engines.find(({ name }) => name === flags.name);
  if (earlier && !earlier.url?.startsWith(`http://${HOST}:`)) {
    throw new CommandError(
      `Engine ${flags.name} exists, and is not a local one. Choose another --name.`,
      EXIT.conflict,
    );
  }
  return earlier;
}

export async function runLocalEngine(session: Session<LocalEngineFlags>): Promise<void> {
  const { call, uri, flags, out } = session;
  const { java, warning } = await findJava(process.env);
  if (warning) out.note(warning);
  const earlier = await earlierRun(session);
  // An engine cannot change its address while it has jobs, and a killed one may have left some.
  const { name, port = earlier?.url ? Number(new URL(earlier.url).port) : 0, maxJobs = earlier?.maxJobs ?? 2 } = flags;

  await untilInterrupted(async (stopping) => {
    const { signal } = stopping;
    const classPath = await install(flags, out, signal);
    out.note("Starting Flink...");
    const { url, pid, ended } = await startGateway({ java, classPath, port, maxJobs, memoryMb: flags.memory, signal });
    try {
      const body = { kind: "flink", url, catalogUri: uri, maxJobs } as const;
      const saved = await Promise.race([call("saveEngine", { path: { name }, body }), ended]);
      if (saved) out.done(`Engine ${name} is registered, and runs at ${url}. Ctrl-C stops it.`, { ...saved, pid });
      await ended;
    } finally {
      stopping.abort();
      await ended;
    }
  });
}
