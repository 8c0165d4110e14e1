import type { Command } from "commander";
import { ENGINE_TEXT } from "../../client/maintenance-text.ts";
import { paginate } from "../../client/paging.ts";
import type { Engine, EngineKind } from "../../generated/types.ts";
import { nonEmpty, wholeNumber } from "../flag-values.ts";
import { localEngineCommand } from "../local-engine.ts";
import { group, option, remote, type Session } from "../remote/command.ts";
import { CommandError, EXIT } from "../remote/exit.ts";
import { collect } from "../remote/output.ts";
import { readSecret } from "../remote/terminal.ts";

interface AddFlags {
  readonly catalogUri?: string;
  readonly engineToken?: boolean;
  readonly maxJobs?: number;
  readonly replace?: boolean;
}

const TESTING = "Testing the engine. One that has just started can take a minute or two...";

function engines({ call }: Session<object>): AsyncIterable<Engine> {
  return paginate("engines", (pageToken) => call("listEngines", { query: { pageToken } }));
}

/** The address is not quoted, since somebody may have put a token in it. */
function kindOf(url: string): EngineKind {
  if (/^sc:\/\//i.test(url)) return "spark";
  if (/^https?:\/\//i.test(url)) return "flink";
  throw new CommandError("Give http(s)://HOST:PORT for a Flink SQL Gateway, or sc://HOST:PORT for Spark Connect.");
}

async function engineToken(wanted: boolean | undefined): Promise<string | undefined> {
  if (!wanted) return wanted === undefined ? undefined : "";
  const token = (await readSecret("The engine's bearer token")).trim();
  if (!/^\S+$/.test(token)) throw new CommandError("Give the engine's token alone, on one line.");
  return token;
}

const add = (): Command =>
  remote<AddFlags>({
    usage: "add <name> <url>",
    description: "test a Flink SQL Gateway or a Spark Connect server, and register it",
    examples: [
      "engines add flink http://gateway:8083 --catalog-uri http://lakeward:8181",
      "engines add spark sc://spark:15002 --engine-token < token.txt",
    ],
    notes: "Nothing is saved unless the engine runs a statement that reaches this server.",
    options: [
      option(
        "--catalog-uri <url>",
        "this server, as the engine reaches it; by default, as this command does",
        nonEmpty,
      ),
      option("--engine-token", "read the engine's bearer token from the terminal or standard input"),
      option("--no-engine-token", "with --replace, forget its token"),
      option("--max-jobs <count>", "how many jobs it runs at once; 2 at first", wholeNumber(1, 100)),
      option("--replace", "change the engine of this name, keeping what is not given"),
    ],
    async run(session, name, url) {
      const { call, uri, flags, out } = session;
      const kind = kindOf(url);
      const present = (await collect(engines(session))).find((engine) => engine.name === name);
      if (present && !flags.replace)
        throw new CommandError(`Engine ${name} exists already. Change it with --replace.`, EXIT.conflict);
      const { catalogUri = present?.catalogUri ?? uri, maxJobs = present?.maxJobs } = flags;
      const token = await engineToken(flags.engineToken);
      out.note(TESTING);
      const saved = await call("saveEngine", { path: { name }, body: { kind, url, catalogUri, token, maxJobs } });
      out.done(`Saved engine ${name} (${ENGINE_TEXT[kind]}). It reaches this server at ${catalogUri}.`, saved);
    },
  });

export function engineCommands(): Command {
  return group("engines", "register the Flink and Spark servers that run maintenance", [
    remote({
      usage: "list",
      description: "list the engines; only an administrator sees their addresses",
      examples: ["engines list"],
      run: (session) =>
        session.out.table(engines(session), {
          NAME: (engine) => engine.name,
          KIND: (engine) => engine.kind,
          "JOBS AT ONCE": (engine) => engine.maxJobs,
          URL: (engine) => engine.url,
          "CATALOG URI": (engine) => engine.catalogUri,
        }),
    }),
    add(),
    localEngineCommand(),
    remote({
      usage: "test <name>",
      description: "have an engine run a statement that reaches this server",
      examples: ["engines test flink"],
      async run({ call, out }, name) {
        out.note(TESTING);
        await call("testEngine", { path: { name } });
        out.done(`Engine ${name} works.`);
      },
    }),
    remote({
      usage: "remove <name>",
      description: "remove an engine that no policy or open job uses",
      examples: ["engines remove flink --yes"],
      confirm: (name) => `Remove engine ${name}?`,
      async run({ call, out }, name) {
        await call("deleteEngine", { path: { name } });
        out.done(`Removed engine ${name}.`);
      },
    }),
  ]);
}
