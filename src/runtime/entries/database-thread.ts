/** The embedded database's thread. `startThreadBackend` is its other end. */
import { parentPort } from "node:worker_threads";
import type { Backend } from "../database/embedded/backend.ts";
import { startLocalBackend } from "../database/embedded/local-backend.ts";
import { type Message, packError, type Request } from "../database/embedded/thread-messages.ts";

let backend: Backend | undefined;

function post(message: Message): void {
  parentPort?.postMessage(message);
}

async function perform(request: Request): Promise<unknown[]> {
  if (request.kind === "open") {
    backend = await startLocalBackend(request.options, {
      crashed: (error) => post({ kind: "crashed", error: packError(error) }),
      vacuumFailed: (error) => post({ kind: "vacuumFailed", error: packError(error) }),
    });
    return [];
  }
  if (!backend) throw new Error("The embedded database is not open.");
  if (request.kind === "run") return backend.run(request.statement);
  await backend.close();
  backend = undefined;
  return [];
}

parentPort?.on("message", async (request: Request) => {
  try {
    post({ kind: "rows", rows: await perform(request) });
  } catch (error) {
    post({ kind: "failed", error: packError(error) });
  }
});
