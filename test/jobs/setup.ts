import { afterEach, beforeAll, expect } from "vitest";
import { runJobs } from "../../src/catalog/jobs/run.ts";
import { jobs } from "../../src/db/schema/jobs.ts";
import { memoryEngine } from "../support/engine.ts";
import { useServer } from "../support/server.ts";

/** A server with one engine, and no jobs at the start of each test. No test may leave a session or an error behind. */
export function useJobs() {
  const engine = memoryEngine();
  const server = useServer({ engineDrivers: engine.drivers });
  beforeAll(() => engine.register(server));
  afterEach(async () => {
    const left = { sessions: engine.sessions.size, errors: server.logs.filter(({ level }) => level !== "info") };
    await server.services.db.delete(jobs);
    engine.reset();
    engine.sessions.clear();
    server.logs.length = 0;
    expect(left).toEqual({ sessions: 0, errors: [] });
  });
  return {
    server,
    engine,
    step: () => runJobs(server.services),
    /** The status that the token of the engine's nth statement gets for the table. */
    tokenStatus: (table, nth = 0) =>
      table
        .as(engine.statements[nth].catalogOptions.token)
        .call("getTable")
        .then(
          () => 200,
          (error) => error.status,
        ),
  };
}
