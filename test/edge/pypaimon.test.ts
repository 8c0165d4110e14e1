import { expect, test } from "vitest";
import { serve } from "../support/process.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { newDeployment, python, startWorker, TOKEN } from "./deployment.ts";

test("pypaimon writes and reads through the Worker, which computes statistics from its manifests", async () => {
  const worker = await startWorker((await newDeployment()).env);
  await python("write_and_read.py", worker.url);
  expect(worker.log).toEqual([]);
});

test("pypaimon commits once when the test server drops or fails the reply", async () => {
  const server = await serve(["--ephemeral"], { cwd: scratchDirectory(), env: { LAKEWARD_ADMIN_TOKEN: TOKEN } });
  await python("dropped_reply.py", server.url);
  expect((await server.stop("SIGTERM")).code).toBe(0);
});
