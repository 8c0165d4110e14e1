import { type Command, InvalidArgumentError, Option } from "commander";
import { parseBasePath } from "../runtime/setting-values.ts";
import { DEFAULT_AUDIT_DAYS, DEFAULT_AUDIT_ROWS, DEFAULT_SWEEP_SECONDS, LOG_LEVELS } from "../runtime/settings.ts";
import { explain } from "../runtime/setup-error.ts";
import { SettingsCommand } from "./environment.ts";
import { expandHome, nonEmpty, path, wholeNumber } from "./flag-values.ts";
import { withDatabaseFlags } from "./options.ts";

const MORE_HELP = `
Secrets have no flag. Set them in the environment or in the --config file:
  LAKEWARD_ADMIN_TOKEN         a token of the user admin (default: generated into the data directory)
  LAKEWARD_SECRET_KEY          encrypts stored secrets (default: generated, for the embedded database only)
  LAKEWARD_STORAGE             how to reach a warehouse on an object store, as JSON
  LAKEWARD_OIDC_CLIENT_SECRET  the secret of --oidc-client-id, if it has one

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
    .option(
      "--max-in-flight <number>",
      "beyond this many requests at once, answer 503 to the busiest users",
      wholeNumber(1, 1_000_000),
    )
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
    .option("--oidc-audience <names>", "those JWTs must name one of these audiences, as NAME,NAME")
    .option("--oidc-jwks <url-or-file>", "their signing keys (default: found through the issuer)", expandHome)
    .option("--oidc-allow <pairs>", "let in only JWTs with one of these claims, as CLAIM=VALUE,CLAIM=VALUE")
    .option("--oidc-client-id <name>", "the client with which the console signs in there")
    .option("--oidc-scopes <names>", "the scopes that it asks for (default: those that the claims need)")
    .option("--oidc-user-claim <name>", 'the claim with the user\'s name (default: "sub")')
    .option("--oidc-groups-claim <name>", 'the claim with the user\'s groups (default: "groups")')
    .option("--oidc-roles <pairs>", "the roles that groups give, as GROUP=ROLE,GROUP=ROLE")
    .option("--oidc-trusted-clients <ids>", "clients whose JWTs are trusted to apply row filters and masks, as ID,ID")
    .addHelpText("after", MORE_HELP)
    .action(async (flags, command) => (await import("./run-server.ts")).runServer(flags, command));
}

function basePath(text: string): string {
  try {
    return parseBasePath(text, "It");
  } catch (error) {
    throw new InvalidArgumentError(explain(error));
  }
}
