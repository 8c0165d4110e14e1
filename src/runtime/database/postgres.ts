import { drizzle } from "drizzle-orm/postgres-js";
import postgres from "postgres";
import { messageOf } from "../../paimon/errors.ts";
import { codeOf, SetupError } from "../setup-error.ts";
import type { Connection } from "./connection.ts";

export interface PostgresOptions {
  /** The most connections to open. `?max=` in the URL overrides it. */
  readonly poolSize?: number;
  /** Seconds after which a statement is cancelled, or 0 for never. `?query_timeout=` in the URL overrides it. */
  readonly queryTimeout?: number;
}

const HOST = String.raw`(\[[^\]@]*\]|[^:,/?@]*)(:\d+)?`;
/** Strict enough that no part of a badly escaped password can pass for a host or database, and so be shown. */
const URL_SHAPE = new RegExp(`^postgres(ql)?://([^/?]*@)?${HOST}(,${HOST})*([/?][^@]*)?$`);

/**
 * Opens a pool, and checks that the database answers and can hold any name. Lost connections are replaced on demand,
 * and every wait is bounded. Nothing is set on a connection, so a pooler may hand each transaction a different one.
 */
export async function openPostgres(url: string, options: PostgresOptions = {}): Promise<Connection> {
  const client = createClient(url, options);
  const close = (): Promise<void> => client.end({ timeout: 5 });
  const { host, port, database } = client.options;
  const name = `the database ${database} at ${host.map((each, index) => `${each}:${port[index]}`).join(",")}`;
  try {
    const [row] = await client.unsafe("select current_setting('server_encoding') as encoding");
    if (row?.encoding !== "UTF8") {
      throw new Error(`its encoding is ${row?.encoding}, and Lakeward needs one created with ENCODING 'UTF8'`);
    }
  } catch (error) {
    await client.end({ timeout: 0 });
    // Node reports a refusal from each of a host's addresses as one error without a message.
    throw new SetupError(`Cannot use ${name}: ${messageOf(error) || codeOf(error)}. Check --database-url.`);
  }
  return { db: drizzle(client), close };
}

/** Connects only when it is first used. */
export function createClient(url: string, { poolSize = 10, queryTimeout = 30 }: PostgresOptions): postgres.Sql {
  if (!URL_SHAPE.test(url)) {
    throw new SetupError(
      "The database URL must look like postgres://USER:PASSWORD@HOST:5432/DATABASE, with any / ? or @ inside a part percent-encoded.",
    );
  }
  const inUrl = new URLSearchParams(url.split("?")[1]);
  const defaults = {
    max: poolSize,
    query_timeout: queryTimeout,
    connect_timeout: 5,
    queue_timeout: 15,
    keep_alive: 15,
    // Poolers that lack prepared statements also lose the answers to pipelined ones (PgBouncer 1.18 does).
    ...(inUrl.get("prepare") === "false" && { max_pipeline: 1 }),
  };
  try {
    return postgres(url, {
      ...Object.fromEntries(Object.entries(defaults).filter(([name]) => !inUrl.has(name))),
      // The driver's own back-off grows to 20 seconds, which would outlast the outage by as much.
      backoff: (attempt) => Math.min(0.05 * 2 ** attempt, 1) * (0.5 + Math.random() / 2),
      connection: { application_name: "lakeward" },
      onnotice: () => {},
    });
  } catch (error) {
    throw new SetupError(`The database URL cannot be used: ${messageOf(error)}.`);
  }
}
