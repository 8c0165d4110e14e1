import { eq, isNull } from "drizzle-orm";
import { hashToken } from "../../access/authenticate.ts";
import { issueJobToken } from "../../access/job-tokens.ts";
import type { EngineRow } from "../../db/schema/engines.ts";
import { jobTokens } from "../../db/schema/job-tokens.ts";
import { objects } from "../../db/schema/objects.ts";
import { CALL_TIMEOUT_MS, EngineError, type Statement } from "../../engines/driver.ts";
import type { EngineKind } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { attempt } from "../core/failures.ts";
import type { Services } from "../core/services.ts";
import { catalogOptions, type OpenEngine, openEngine } from "./open.ts";

export type Candidate = Pick<EngineRow, "name" | "kind" | "url" | "token" | "catalogUri">;

/** Each statement lists the catalog's databases, and changes nothing. Spark's parses only with Paimon's extension. */
const TESTS: Record<EngineKind, { sql: string; server: string; setUp: string }> = {
  flink: {
    sql: "SHOW DATABASES",
    server: "a Flink SQL Gateway",
    setUp: "Paimon's jar and Hadoop are on its class path",
  },
  spark: {
    sql: "CALL sys.compact_database(including_databases => '(?!)')",
    server: "a Spark Connect server",
    setUp:
      "it has Paimon's jar, with spark.sql.extensions=org.apache.paimon.spark.extensions.PaimonSparkSessionExtensions",
  },
};

const POLL_MS = 250;
/** To open, to submit, and to run. */
const TOKEN_LIFE_MS = 3 * CALL_TIMEOUT_MS;

/** Why the statement did not succeed, or undefined if it did. */
async function run(
  services: Services,
  { driver, address }: OpenEngine,
  statement: Statement,
): Promise<string | undefined> {
  let handle = await driver.open(address);
  try {
    handle = await driver.submit(address, handle, statement);
    const deadline = services.now() + CALL_TIMEOUT_MS;
    while (services.now() < deadline) {
      const progress = await driver.poll(address, handle);
      if (progress.state === "succeeded") return undefined;
      if (progress.state === "failed") return progress.cause;
      if (progress.state === "lost") return "It lost the statement, as when it restarts.";
      await services.sleep(POLL_MS);
    }
    return `The statement did not end within ${CALL_TIMEOUT_MS / 1_000} seconds.`;
  } finally {
    await attempt(services, "close the session of an engine's test", () => driver.cancel(address, handle));
  }
}

/** Throws unless the engine opens a catalog of this deployment, which alone knows the token that it is given. */
export async function probeEngine(services: Services, candidate: Candidate): Promise<void> {
  const { db } = services;
  const resource = { type: "ENGINE", name: candidate.name };
  const { sql, server, setUp } = TESTS[candidate.kind];
  const engine = await openEngine(services, candidate);
  if (!engine) {
    throw invalid(
      `This replica cannot talk to ${server}. A Worker drives Flink only: use a Flink SQL Gateway, or run ` +
        "`lakeward serve` on the same database and send this request there. That server then runs the engine's jobs.",
      resource,
    );
  }
  const [catalog] = await db.select().from(objects).where(isNull(objects.parentId)).orderBy(objects.name).limit(1);
  if (!catalog) throw invalid("An engine is tested on a catalog, and there is none. Create one first.", resource);

  const token = await db.transaction((tx) => issueJobToken(tx, null, TOKEN_LIFE_MS));
  const statement = { catalogOptions: catalogOptions(candidate, catalog.name, token), sql };
  const cause = await run(services, engine, statement)
    .catch((error) => (error instanceof EngineError ? error.message : Promise.reject(error)))
    .finally(() => db.delete(jobTokens).where(eq(jobTokens.hash, hashToken(token))));
  if (cause === undefined) return;
  throw invalid(
    `Engine ${candidate.name} failed its test: ${cause.replace(/\.?$/, ".")} Check that ${candidate.url} is ${server}, ` +
      `that ${setUp}, and that it reaches this server at ${candidate.catalogUri}.`,
    resource,
  );
}
