import { Command, Option } from "commander";
import type { Client } from "../../client/client.ts";
import { ApiError, ConnectionError } from "../../client/errors.ts";
import { userMessage } from "../../client/user-message.ts";
import { visible } from "../../expression/visible.ts";
import { codeOf } from "../../runtime/setup-error.ts";
import { path, wholeNumber } from "../flag-values.ts";
import { type ConnectionFlags, connect } from "./connect.ts";
import { CommandError, EXIT, exitCodeOf } from "./exit.ts";
import { sourceOf } from "./field-names.ts";
import { Output } from "./output.ts";
import { agrees } from "./terminal.ts";

interface CommonFlags extends ConnectionFlags {
  readonly catalog: string;
  readonly json?: boolean;
  readonly yes?: boolean;
  readonly branch?: string | undefined;
}

/** What a command that talks to a server works with. */
export interface Session<Flags> {
  readonly call: Client["call"];
  /** The server's address, as this command reaches it. */
  readonly uri: string;
  /** The chosen catalog, under both of the names that the contract's paths give it. */
  readonly at: { readonly prefix: string; readonly catalog: string };
  /** Set only by `--catalog` itself. It narrows a command that otherwise covers the whole server. */
  readonly namedCatalog: string | undefined;
  readonly flags: Flags & Pick<CommonFlags, "catalog">;
  readonly out: Output;
  /** Asks, unless `--yes` was given, and ends the command on a no. Only for a command whose `confirm` is `"later"`. */
  confirm(question: string): Promise<void>;
}

interface Definition<Flags> {
  /** Its name and arguments, such as `drop <table>`. */
  readonly usage: string;
  readonly description: string;
  /** What follows `lakeward`. */
  readonly examples: readonly string[];
  readonly notes?: string;
  readonly options?: readonly Option[];
  /** For a destructive command, the question to ask first; or `"later"` if it must look before it can ask. */
  readonly confirm?: "later" | ((...args: string[]) => string);
  /** Starts the work in the place of `run`, if these flags ask for something that needs no server. */
  offline?(flags: Flags, out: Output): Promise<void> | undefined;
  run(session: Session<Flags>, ...args: string[]): Promise<void>;
}

function connectionOptions(): Option[] {
  return [
    new Option("--uri <url>", "the server; by default, the one running on the data directory").env("LAKEWARD_URI"),
    new Option("--token <token>", "a bearer token; the variable keeps it out of the process list").env(
      "LAKEWARD_TOKEN",
    ),
    new Option("--catalog <name>", "the catalog to work in").default("default").env("LAKEWARD_CATALOG"),
    new Option("--data-dir <path>", "where a local server keeps its address and token")
      .default(".lakeward")
      .argParser(path)
      .env("LAKEWARD_DATA_DIR"),
    new Option("--json", "print JSON"),
  ].map((option) => option.helpGroup("Connection and output:"));
}

/** These can come from the environment, so the person who is asked may not have them in mind. */
function whereabouts({ uri, catalog, branch }: CommonFlags): string {
  const parts = [
    uri && `server ${new URL(uri).host}`,
    catalog !== "default" && `catalog ${catalog}`,
    branch && `branch ${branch}`,
  ];
  const named = parts.filter(Boolean).join(", ");
  return named && `On ${named}: `;
}

async function ask(question: string): Promise<void> {
  if (!process.stdin.isTTY) throw new CommandError(`${question} There is no terminal to ask on, so say --yes.`);
  if (!(await agrees(question))) throw new CommandError("Nothing was changed.", EXIT.failed);
}

/** Commander ends a usage error with 1, which here means that the server failed. */
function withUsageExit(command: Command): Command {
  return command.exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.usage));
}

/** Lists print `user:NAME` and `role:NAME`, so an argument that can only be one of the two takes that form too. */
function bare(parameter: string | undefined, text: string): string {
  if (parameter === "<user>") return text.replace(/^user:/, "");
  return parameter === "<role>" ? text.replace(/^role:/, "") : text;
}

const DECLARABLE = new Set(["createUser", "createRole", "createCatalog", "createDatabase", "createPolicy"]);

/** Whoever meets this error is often running a script for the second time. */
function repeatHint(error: ApiError | ConnectionError): string {
  if (!DECLARABLE.has(error.operationId) || exitCodeOf(error) !== EXIT.conflict) return "";
  return " For a set-up that is safe to repeat, use `lakeward export` and `lakeward apply`.";
}

export function remote<Flags = object>(definition: Definition<Flags>): Command {
  const [name, ...parameters] = definition.usage.split(" ");
  const command = withUsageExit(new Command(name)).description(definition.description);
  // The value of a mistyped `--option=value` may be a token or a password.
  command.configureOutput({ outputError: (text, write) => write(text.replace(/(unknown option '[^=]*)=.*'/, "$1'")) });
  for (const parameter of parameters) command.argument(parameter);
  if (definition.confirm) command.option("-y, --yes", "do not ask for confirmation");
  for (const option of [...(definition.options ?? []), ...connectionOptions()]) command.addOption(option);
  const examples = definition.examples.map((example) => `  lakeward ${example}`).join("\n");
  command.addHelpText("after", `${definition.notes ? `\n${definition.notes}\n` : ""}\nExamples:\n${examples}`);

  return command.action(async () => {
    // A pipe that closes early, as `head` closes it, is no failure.
    process.stdout.on("error", (error) => process.exit(codeOf(error) === "EPIPE" ? 0 : EXIT.failed));
    const flags = command.opts<Flags & CommonFlags>();
    const out = new Output(flags.json ?? false);
    const offline = definition.offline?.(flags, out);
    if (offline) return offline;
    const { call, uri } = connect(flags);
    const confirm = async (question: string): Promise<void> => {
      if (!flags.yes) await ask(whereabouts(flags) + question);
    };
    const args = command.args.map((text, at) => bare(parameters[at], text));
    if (typeof definition.confirm === "function")
      await confirm(definition.confirm(...args.map((arg) => arg && visible(arg))));
    const at = { prefix: flags.catalog, catalog: flags.catalog };
    const namedCatalog = command.getOptionValueSource("catalog") === "cli" ? flags.catalog : undefined;
    try {
      await definition.run({ call, uri, at, namedCatalog, flags, out, confirm }, ...args);
    } catch (error) {
      if (!(error instanceof ApiError || error instanceof ConnectionError)) throw error;
      const message = userMessage(error, (field) => sourceOf(command, field));
      throw new CommandError(message + repeatHint(error), exitCodeOf(error));
    }
  });
}

/** Without a subcommand, a group runs its `list`. */
export function group(name: string, description: string, commands: readonly Command[]): Command {
  const parent = withUsageExit(new Command(name)).description(description);
  for (const command of commands) {
    const isDefault = command.name() === "list";
    // A mistyped subcommand arrives as an argument of `list`.
    if (isDefault) command.showHelpAfterError(`The subcommands are ${commands.map((one) => one.name()).join(", ")}.`);
    parent.addCommand(command, { isDefault });
  }
  return parent;
}

export function option<Value>(
  flags: string,
  description: string,
  parse?: (text: string, earlier: Value) => Value,
): Option {
  const made = new Option(flags, description);
  return parse ? made.argParser(parse) : made;
}

export const LIMIT = option("--limit <count>", "show this many at most", wholeNumber(1, 10_000_000)).default(100);

export interface FilterFlag {
  readonly filter?: string;
}

export const FILTER = option("--filter <words>", "only the names that hold each of these words, in any letter case");
