import { resolve } from "node:path";
import { startMariaDb } from "../services/mariadb.ts";
import { startPostgres } from "../services/postgres.ts";
import type { Defer } from "./services.ts";

/** Starts two empty databases for Paimon's own catalogs, and returns the variables that an import from them needs. */
export async function startMetastores(defer: Defer): Promise<NodeJS.ProcessEnv> {
  const postgres = await startPostgres({ fsync: false });
  defer(postgres.stop);
  const mariaDb = await startMariaDb();
  defer(mariaDb.stop);
  return {
    LAKEWARD_TEST_POSTGRES_JDBC: `jdbc:postgresql://127.0.0.1:${postgres.port}/postgres?user=postgres`,
    // Paimon locks only under the scheme `mysql`, which MariaDB's driver takes on request.
    LAKEWARD_TEST_MARIADB_JDBC: `jdbc:${mariaDb.url}&permitMysqlScheme=true`,
    LAKEWARD_TEST_NODE: process.execPath,
    LAKEWARD_TEST_CLI: resolve("dist/lakeward.cjs"),
  };
}
