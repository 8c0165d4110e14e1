import { type EngineAddress, EngineError } from "../driver.ts";
import { gatewayAt } from "./gateway.ts";
import { closeSession, openSession, progressOf, startStatement } from "./session.ts";

const POLL_MS = 100;
const STOP_MS = 30_000;
const CLOSE_MS = 5_000;

/** The job has ended or never began, or the gateway has no standing cluster on which a job could be stopped. */
const NOTHING_TO_STOP =
  /could not (be found|find Flink job)|not found|already reached|terminal state|No ClusterClientFactory|No cluster ID/i;

/** A session starts one job at most, and gives it this id. So whoever knows the session can stop the job. */
export function jobIdOf(session: string): string {
  return session.replaceAll("-", "");
}

/** Uses a session of its own, since the job's may have expired or gone with a restart of the gateway. */
export async function stopJob(engine: EngineAddress, jobId: string): Promise<void> {
  const gateway = gatewayAt(engine, STOP_MS);
  const session = await openSession(gateway, { "table.sql-dialect": "default", "client.timeout": "20 s" });
  try {
    const operation = await startStatement(gateway, session, `STOP JOB '${jobId}'`);
    let progress = await progressOf(gateway, session, operation);
    while (progress.state === "running") {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      progress = await progressOf(gateway, session, operation);
    }
    if (progress.state === "lost") throw new EngineError("The gateway restarted while it stopped the Flink job.");
    if (progress.state === "failed" && !NOTHING_TO_STOP.test(progress.cause)) {
      throw new EngineError(`Cannot stop the Flink job ${jobId}. ${progress.cause}`);
    }
  } finally {
    await closeSession(gatewayAt(engine, CLOSE_MS), session);
  }
}
