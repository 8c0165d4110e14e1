import { CALL_TIMEOUT_MS } from "../../../src/engines/driver.ts";
import { gatewayAt } from "../../../src/engines/flink/gateway.ts";
import { openSession, progressOf, startStatement } from "../../../src/engines/flink/session.ts";
import type { Api } from "../../support/api.ts";
import { ENGINE_URLS, eventually } from "./tables.ts";

const STREAMING = {
  "execution.runtime-mode": "streaming",
  "execution.checkpointing.interval": "3 s",
  "state.checkpoints.num-retained": "1",
  // So a job that is still running has never failed.
  "restart-strategy.type": "none",
};

const SOURCE = `CREATE TEMPORARY TABLE ids (id BIGINT) WITH ('connector' = 'datagen', 'rows-per-second' = '5',
  'fields.id.kind' = 'sequence', 'fields.id.start' = '0', 'fields.id.end' = '9999')`;

/** One Flink streaming job, which writes the ids from 0 on to each of the tables. */
export async function startStream(tables: Api[]) {
  const gateway = (...request) => gatewayAt({ url: ENGINE_URLS.flink }, CALL_TIMEOUT_MS)(...request);
  const session = await openSession(gateway, STREAMING);
  async function run(sql: string) {
    const operation = await startStatement(gateway, session, sql);
    const { rows, cause } = await eventually(async () => {
      const progress = await progressOf(gateway, session, operation);
      return progress.state === "running" ? Promise.reject(new Error(`Still running: ${sql}`)) : progress;
    });
    if (!rows) throw new Error(cause);
    return rows;
  }
  const configure = (statement) => gateway("POST", `sessions/${session}/configure-session`, { statement });

  await configure(SOURCE);
  const { url, token } = tables[0];
  for (const catalog of new Set(tables.map(({ path }) => path.catalog))) {
    await configure(`CREATE CATALOG ${catalog} WITH ('type' = 'paimon', 'metastore' = 'rest', 'uri' = '${url}',
      'warehouse' = '${catalog}', 'token.provider' = 'bear', 'token' = '${token}')`);
  }
  const inserts = tables.map(
    ({ path }) => `INSERT INTO ${path.catalog}.${path.database}.${path.table} SELECT id, 'tea', 'Oslo' FROM ids;`,
  );
  const [[jobId]] = await run(`EXECUTE STATEMENT SET BEGIN ${inserts.join("\n")} END`);
  return {
    status: async () => (await run("SHOW JOBS")).find(([id]) => id === jobId)[2],
    stop: () => run(`STOP JOB '${jobId}'`),
  };
}
