import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { freePort, type PostgresService, ready, unprivilegedAccount } from "./postgres.ts";

export interface PgBouncerService {
  readonly url: string;
  stop(): Promise<void>;
}

/** Pools a Postgres in transaction mode, with so few connections that clients keep being handed different ones. */
export async function startPgBouncer(postgres: PostgresService): Promise<PgBouncerService> {
  const program = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"]
    .map((directory) => join(directory, "pgbouncer"))
    .find((path) => existsSync(path));
  if (!program) throw new Error("PgBouncer is not installed: install it, and put pgbouncer on PATH.");

  const directory = mkdtempSync(join(tmpdir(), "lakeward-pgbouncer-"));
  const port = await freePort();
  const settings = [
    "[databases]",
    `postgres = host=127.0.0.1 port=${postgres.port} user=postgres`,
    "[pgbouncer]",
    "listen_addr = 127.0.0.1",
    `listen_port = ${port}`,
    "unix_socket_dir =",
    "auth_type = any",
    "pool_mode = transaction",
    "default_pool_size = 3",
  ];
  const file = join(directory, "pgbouncer.ini");
  writeFileSync(file, `${settings.join("\n")}\n`);
  chmodSync(directory, 0o755);
  chmodSync(file, 0o644);

  const pooler = spawn(program, [file], { ...(await unprivilegedAccount()), stdio: ["ignore", "ignore", "pipe"] });
  await ready(pooler, "process up").finally(() => rmSync(directory, { recursive: true }));
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    async stop() {
      if (pooler.kill("SIGKILL")) await once(pooler, "exit");
    },
  };
}
