import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { leaveAddress } from "../runtime/address-file.ts";
import { isPoolHeldUp } from "../runtime/disk/file-threads.ts";
import { isReaderHeldUp } from "../runtime/disk/small-reads.ts";
import { createLog } from "../runtime/log.ts";
import { type ServerOptions, startServer } from "../runtime/server.ts";
import { parseAdminToken } from "../runtime/setting-values.ts";
import type { LogLevel } from "../runtime/settings.ts";
import { SetupError } from "../runtime/setup-error.ts";
import { parseStorageSettings } from "../runtime/storage-settings.ts";
import { startEphemeral } from "../runtime/testing/ephemeral.ts";
import { banner } from "./banner.ts";

type Flags = Omit<ServerOptions, "log"> & { readonly logLevel: LogLevel; readonly ephemeral?: boolean };

/** What a throw-away server would ignore or delete. */
const LASTING_FLAGS = { dataDir: "--data-dir", databaseUrl: "--database-url", warehouse: "--warehouse" };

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

/** The action of `lakeward serve`. It ends the process. */
export async function runServer({ logLevel, ...flags }: Flags, command: Command): Promise<void> {
  refuseConflicts(flags, command);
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
    oidcClientSecret: process.env.LAKEWARD_OIDC_CLIENT_SECRET,
    storage: storage ? parseStorageSettings(storage) : undefined,
    onCrash: die,
  };
  // During the start a signal ends the process at once, which is safe unless there is a directory to remove.
  const signalledEarly = ephemeral ? nextSignal(["SIGTERM", "SIGINT", "SIGHUP"]) : undefined;
  const server = ephemeral
    ? await startEphemeral({ ...options, port: isGiven(command, "port") ? flags.port : 0 })
    : await startServer(options);
  // On a machine with much memory, V8 would let garbage grow to four times the live heap, and it would begin to collect
  // so late that large replies overshoot even a lower bound. Set no sooner, because a changed flag makes Node compile each
  // built-in module that it has yet to load.
  setFlagsFromString("--heap-growing-percent=20 --incremental-marking-hard-trigger=40");
  // Node would wait at its exit for a file call that may never return.
  process.on("exit", () => (isPoolHeldUp() || isReaderHeldUp()) && process.kill(process.pid, "SIGKILL"));
  const signalled = signalledEarly ?? nextSignal(["SIGTERM", "SIGINT"]);
  const removeAddress = ephemeral ? undefined : await leaveAddress(flags.dataDir, server);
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
