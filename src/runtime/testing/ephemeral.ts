import { setMaxListeners } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ADMIN_TOKEN_FILE, keptSecret } from "../kept-secrets.ts";
import { type RunningServer, type ServerOptions, startServer } from "../server.ts";
import type { Faults } from "./fault.ts";
import { faultFront } from "./fault-front.ts";
import { createFaultScript } from "./fault-script.ts";

export interface EphemeralServer extends RunningServer {
  readonly adminToken: string;
  /** Holds the warehouse. */
  readonly directory: string;
  readonly faults: Faults;
}

const directories = new Set<string>();

function remove(directory: string): void {
  rmSync(directory, { recursive: true, force: true, maxRetries: 3 });
  directories.delete(directory);
  if (directories.size === 0) process.off("exit", removeAll);
}

function removeAll(): void {
  for (const directory of directories) remove(directory);
}

/** A server whose database is in memory, and whose files are deleted when it is closed or the process exits. */
export async function startEphemeral(
  options: Omit<ServerOptions, "dataDir" | "databaseUrl" | "warehouse">,
): Promise<EphemeralServer> {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "lakeward-ephemeral-")));
  if (directories.size === 0) process.on("exit", removeAll);
  directories.add(directory);
  const script = createFaultScript();
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);

  try {
    const kept = keptSecret(directory, ADMIN_TOKEN_FILE);
    const { adminToken = kept.value, basePath } = options;
    const server = await startServer(
      { ...options, adminToken, dataDir: directory, inMemory: true, databaseUrl: undefined, warehouse: undefined },
      (app) => faultFront(app, { script, adminToken, basePath, closing: closing.signal }).fetch,
    );
    return {
      url: server.url,
      addressKey: server.addressKey,
      keptAdminToken: options.adminToken ? undefined : kept,
      adminToken,
      directory,
      faults: script,
      close() {
        closing.abort();
        return server.close().finally(() => remove(directory));
      },
    };
  } catch (error) {
    remove(directory);
    throw error;
  }
}
