import { setFlagsFromString } from "node:v8";
import { type Command, InvalidArgumentError, Option } from "commander";
import { leaveAddress } from "../runtime/address-file.ts";
import { DEFAULT_SWEEP_SECONDS } from "../runtime/instance.ts";
import { createLog, LOG_LEVELS, type LogLevel } from "../runtime/log.ts";
import { type ServerOptions, startServer } from "../runtime/server.ts";
import { parseAdminToken, parseBasePath, parseStorageSettings } from "../runtime/setting-values.ts";
import { DEFAULT_AUDIT_DAYS, DEFAULT_AUDIT_ROWS, type OidcFlags, oidcSettings } from "../runtime/settings.ts";
import { explain, SetupError } from "../runtime/setup-error.ts";
import { startEphemeral } from "../runtime/testing/ephemeral.ts";
import { banner } from "./banner.ts";
import { SettingsCommand } from "./environment.ts";
import { expandHome, nonEmpty, path, wholeNumber } from "./flag-values.ts";
import { withDatabaseFlags } from "./options.ts";

type Flags = Omit<ServerOptions, "log"> & OidcFlags & { readonly logLevel: LogLevel; readonly ephemeral?: boolean };

/** What a throw-away server would ignore or delete. */
const LASTING_FLAGS = { dataDir: "--data-dir", databaseUrl: "--database-url", warehouse: "--warehouse" };

const MORE_HELP = `
Secrets have no flag. Set them in the environment or in the --config file:
  LAKEWARD_ADMIN_TOKEN  a token of the user admin (default: generated into the data directory)
  LAKEWARD_SECRET_KEY   encrypts stored secrets (default: generated, for the embedded database only)
  LAKEWARD_STORAGE      how to reach a warehouse on an object store, as JSON

Examples:
  lakeward serve
  lakeward serve --ephemeral
  lakeward serve --host 0.0.0.0 --warehouse /mnt/lake --config lakeward.env`;

export function serveCommand(): Command {
  const command = new SettingsCommand("serve")
    .description("run the catalog server")
    .option("--host <address>", "the address to listen on; 0.0.0.0 for all", nonEmpty, "127.0.0.1")
    .option("--port <number>", "the port to listen on; 0 for any free one", wholeNumber(0, 65_535), 8181);
  return withDatabaseFlags(command)
    .option("--warehouse <location>", "where new tables go: a path, or s3://bucket/path", (text) =>
      expandHome(nonEmpty(text)),
    )
    .option("--ephemeral", "a throw-away server for tests, on a free port, that can be told to fail")
    .option("--base-path <path>", "serve under this path, behind a proxy", basePath)
    .option("--tls-cert <file>", "serve HTTPS with this PEM certificate chain", path)
    .option("--tls-key <file>", "the certificate's PEM key", path)
    .addOption(new Option("--log-level <level>", "debug also logs reads").choices(LOG_LEVELS).default("info"))
    .option("--max-in-flight <number>", "answer 503 beyond this many requests at once", wholeNumber(1, 1_000_000))
    .option(
      "--sweep-seconds <number>",
      "the pause between rounds of background work",
      wholeNumber(1, 86_400),
      DEFAULT_SWEEP_SECONDS,
    )
    .option(
      "--drain-seconds <number>",
      "after a signal, go on serving this long while not ready",
      wholeNumber(0, 3_600),
      0,
    )
    .option("--audit-days <number>", "keep audit entries this long", wholeNumber(1, 36_500), DEFAULT_AUDIT_DAYS)
    .option("--audit-rows <number>", "keep at most this many audit entries", wholeNumber(1, 1e12), DEFAULT_AUDIT_ROWS)
    .option("--oidc-issuer <url>", "accept the JWTs of this identity provider")
    .option("--oidc-audience <name>", "the audience that those JWTs must name")
    .option("--oidc-client-id <name>", "the public client with which the console signs in there")
    .option("--oidc-user-claim <name>", 'the claim with the user\'s name (default: "sub")')
    .option("--oidc-groups-claim <name>", 'the claim with the user\'s groups (default: "groups")')
    .option("--oidc-roles <pairs>", "the roles that groups give, as GROUP=ROLE,GROUP=ROLE")
    .addHelpText("after", MORE_HELP)
    .action(serve);
}

function basePath(text: string): string {
  try {
    return parseBasePath(text, "It");
  } catch (error) {
    throw new InvalidArgumentError(explain(error));
  }
}

function refuseConflicts({ ephemeral, oidcClientId, oidcIssuer }: Omit<Flags, "logLevel">, command: Command): void {
  const lasting = ephemeral && Object.entries(LASTING_FLAGS).find(([name]) => isGiven(command, name))?.[1];
  if (lasting) throw new SetupError(`--ephemeral keeps nothing, so it takes no ${lasting}, as a flag or a variable.`);
  if (oidcClientId && !oidcIssuer) throw new SetupError("--oidc-client-id needs --oidc-issuer.");
}

function isGiven(command: Command, name: string): boolean {
  return (command.getOptionValueSource(name) ?? "default") !== "default";
}

/** Repeats are ignored, since npm passes on a Ctrl-C that the terminal has already delivered. */
function nextSignal(names: readonly NodeJS.Signals[]): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    for (const name of names) process.on(name, resolve);
  });
}

async function serve({ logLevel, ...flags }: Flags, command: Command): Promise<void> {
  refuseConflicts(flags, command);
  // On a machine with much memory, V8 would let garbage grow to four times the live heap.
  setFlagsFromString("--heap-growing-percent=20");
  const { ephemeral } = flags;
  const log = createLog(logLevel);
  const die = (err: unknown): never => {
    log.fatal({ err }, "stopping after a fault; a restart recovers every acknowledged change");
    process.exit(1);
  };
  process.on("uncaughtException", die);

  const { LAKEWARD_ADMIN_TOKEN: adminToken, LAKEWARD_SECRET_KEY: secretKey, LAKEWARD_STORAGE: storage } = process.env;
  const options: ServerOptions = {
    ...flags,
    log,
    adminToken: adminToken === undefined ? undefined : parseAdminToken(adminToken),
    secretKey,
    oidc: oidcSettings(flags),
    storage: storage ? parseStorageSettings(storage) : undefined,
    onCrash: die,
  };
  // During the start a signal ends the process at once, which is safe unless there is a directory to remove.
  const signalledEarly = ephemeral ? nextSignal(["SIGTERM", "SIGINT", "SIGHUP"]) : undefined;
  const server = ephemeral
    ? await startEphemeral({ ...options, port: isGiven(command, "port") ? flags.port : 0 })
    : await startServer(options);
  const signalled = signalledEarly ?? nextSignal(["SIGTERM", "SIGINT"]);
  const removeAddress = ephemeral ? undefined : await leaveAddress(flags.dataDir, server.url);
  const database = ephemeral ? "in memory" : flags.databaseUrl ? "postgres" : "embedded";
  log.info({ url: server.url, database }, "ready");
  console.log(banner(server));

  log.info({ signal: await signalled }, "shutting down");
  await server.close();
  await removeAddress?.();
  log.info({}, "stopped");
  // Whatever was cut off may still hold a timer or a socket.
  process.exit(0);
}
