import { type Command, InvalidArgumentError, Option } from "commander";
import { createLog, LOG_LEVELS, type LogLevel } from "../runtime/log.ts";
import { DEFAULT_SWEEP_SECONDS, type ServerOptions, startServer } from "../runtime/server.ts";
import { DEFAULT_AUDIT_DAYS, DEFAULT_AUDIT_ROWS, type OidcFlags, oidcSettings } from "../runtime/settings.ts";
import { SetupError } from "../runtime/setup-error.ts";
import { parseStorageSettings } from "../runtime/warehouse.ts";
import { banner } from "./banner.ts";
import { SettingsCommand } from "./environment.ts";
import { expandHome, nonEmpty, path, wholeNumber, withDatabaseFlags } from "./options.ts";

type Flags = Omit<ServerOptions, "log"> & OidcFlags & { readonly logLevel: LogLevel };

const MORE_HELP = `
Secrets have no flag. Set them in the environment or in the --config file:
  LAKEWARD_ADMIN_TOKEN  a token of the user admin (default: generated into the data directory)
  LAKEWARD_SECRET_KEY   encrypts stored secrets (default: generated, for the embedded database only)
  LAKEWARD_STORAGE      how to reach a warehouse on an object store, as JSON

Examples:
  lakeward serve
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
    .option("--oidc-user-claim <name>", 'the claim with the user\'s name (default: "sub")')
    .option("--oidc-groups-claim <name>", 'the claim with the user\'s groups (default: "groups")')
    .option("--oidc-roles <pairs>", "the roles that groups give, as GROUP=ROLE,GROUP=ROLE")
    .addHelpText("after", MORE_HELP)
    .action(serve);
}

function basePath(text: string): string {
  const segments = text.split("/").filter(Boolean);
  if (!segments.every((segment) => /^[\w~-][\w.~-]*$/.test(segment))) {
    throw new InvalidArgumentError("It must be a plain path, such as /catalog.");
  }
  // The server also answers without the base path, which would be ambiguous for these.
  if (["v1", "admin", "health", "console"].includes(segments[0] ?? "") && segments.length === 1) {
    throw new InvalidArgumentError("The server's own routes begin with that.");
  }
  return segments.map((segment) => `/${segment}`).join("");
}

/** A secret that came from a file often ends in a line break. */
function adminToken(): string | undefined {
  const token = process.env.LAKEWARD_ADMIN_TOKEN?.trim();
  if (token === undefined || /^[ -~]+$/.test(token)) return token;
  throw new SetupError("LAKEWARD_ADMIN_TOKEN must be one line of ASCII, since clients send it in a header.");
}

async function serve({ logLevel, ...flags }: Flags): Promise<void> {
  const log = createLog(logLevel);
  const die = (err: unknown): never => {
    log.fatal({ err }, "stopping after a fault; a restart recovers every acknowledged change");
    process.exit(1);
  };
  process.on("uncaughtException", die);

  const { LAKEWARD_SECRET_KEY: secretKey, LAKEWARD_STORAGE: storage } = process.env;
  const server = await startServer({
    ...flags,
    log,
    adminToken: adminToken(),
    secretKey,
    oidc: oidcSettings(flags),
    storage: storage ? parseStorageSettings(storage) : undefined,
    onCrash: die,
  });
  // Until now a signal has ended the process at once, which is safe at any moment. Repeats are ignored, since npm
  // passes on a Ctrl-C that the terminal has already delivered.
  const signalled = new Promise((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve));
  log.info({ url: server.url, database: flags.databaseUrl ? "postgres" : "embedded" }, "ready");
  console.log(banner(server));

  log.info({ signal: await signalled }, "shutting down");
  await server.close();
  log.info({}, "stopped");
  // Whatever was cut off may still hold a timer or a socket.
  process.exit(0);
}
