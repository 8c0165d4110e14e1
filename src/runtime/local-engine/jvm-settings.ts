export const HOST = "127.0.0.1";

export interface GatewayLimits {
  /** The heap. */
  readonly memoryMb: number;
  readonly maxJobs: number;
}

const OPENED = ["io", "lang", "lang.reflect", "net", "nio", "text", "time", "util", "util.concurrent.atomic"];

export function jvmOptions({ memoryMb }: GatewayLimits, directory: string): string[] {
  return [
    `-Xmx${memoryMb}m`,
    "-XX:MaxDirectMemorySize=512m",
    "-XX:MaxMetaspaceSize=512m",
    "-XX:+ExitOnOutOfMemoryError",
    `-Djava.io.tmpdir=${directory}`,
    "-Dfile.encoding=UTF-8",
    // Tags and partition values hold times without a zone, which the server takes as UTC.
    "-Duser.timezone=UTC",
    "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
    ...OPENED.map((name) => `--add-opens=java.base/java.${name}=ALL-UNNAMED`),
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
  ];
}

export function flinkSettings({ maxJobs }: GatewayLimits): Record<string, string> {
  return {
    "rest.address": HOST,
    "rest.bind-address": HOST,
    "rest.bind-port": "0",
    "jobmanager.rpc.address": HOST,
    "jobmanager.bind-host": HOST,
    "taskmanager.host": HOST,
    "taskmanager.bind-host": HOST,
    // By default any web page could read the replies, and so run statements.
    "web.access-control-allow-origin": "https://none.invalid",
    "web.submit.enable": "false",
    // Paimon's shared threads and caches keep the class loader of the job that made them, and the check fails later jobs.
    "classloader.check-leaked-classloader": "false",
    "parallelism.default": "1",
    "taskmanager.numberOfTaskSlots": String(maxJobs),
    "taskmanager.memory.managed.size": `${64 * maxJobs}m`,
    "taskmanager.memory.network.min": "128m",
    "taskmanager.memory.network.max": "128m",
    "jobstore.max-capacity": "20",
  };
}

/** Lakeward's own secrets stay out. Linux's JVM cannot open a file with a non-ASCII name unless the locale is UTF-8. */
export function environmentOf(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const inherited = Object.entries(env).filter(([name]) => !name.startsWith("LAKEWARD_"));
  return { ...Object.fromEntries(inherited), ...(process.platform === "linux" && { LC_ALL: "C.UTF-8" }) };
}
