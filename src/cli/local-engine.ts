import { homedir } from "node:os";
import { join } from "node:path";
import type { Command } from "commander";
import { nonEmpty, path, wholeNumber } from "./flag-values.ts";
import { option, remote } from "./remote/command.ts";
import type { LocalEngineFlags } from "./run-local-engine.ts";

const CACHE_DIR = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "lakeward", "jars");

export function localEngineCommand(): Command {
  const actions = () => import("./run-local-engine.ts");
  return remote<LocalEngineFlags>({
    usage: "local",
    description: "start Flink on this machine, and register it; needs only Java",
    examples: ["engines local", "engines local --memory 8192 --max-jobs 4"],
    notes:
      "Run it on the server's machine, as the user who owns a disk warehouse. It runs until Ctrl-C. The first start\n" +
      "downloads about 320 MB. The engine has no authentication: any user of this machine can run code through it.",
    options: [
      option("--name <name>", "the engine's name", nonEmpty).default("local"),
      option("--port <port>", "its port on loopback; by default its last one, or a free one", wholeNumber(0, 65_535)),
      option("--memory <megabytes>", "its heap", wholeNumber(512, 1_048_576)).default(2048),
      option("--max-jobs <count>", "how many jobs it runs at once; 2 at first", wholeNumber(1, 100)),
      option("--repository <url>", "a Maven repository; by default, the one that Maven would use", nonEmpty).env(
        "LAKEWARD_MAVEN_REPOSITORY",
      ),
      option("--cache-dir <path>", "where the jars are kept", path)
        .default(CACHE_DIR, "~/.cache/lakeward/jars")
        .env("LAKEWARD_CACHE_DIR"),
      option("--download-only", "fetch and check the jars, and start nothing"),
    ],
    offline: (flags, out) => (flags.downloadOnly ? actions().then((run) => run.downloadOnly(flags, out)) : undefined),
    run: async (session) => (await actions()).runLocalEngine(session),
  });
}
