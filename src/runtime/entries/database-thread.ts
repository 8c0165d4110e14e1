/** The embedded database's thread. `startThreadBackend` is its other end. */
import { parentPort, workerData } from "node:worker_threads";
import { startLocalBackend } from "../database/embedded/local-backend.ts";
import { type Message, packError, type Request } from "../database/embedded/thread-messages.ts";

function post(message: Message): void {
  parentPort?.postMessage(message);
}

async function answer(work: () => Promise<unknown[]>): Promise<void> {
  try {
    post({ kind: "rows", rows: await work() });
  } catch (error) {
    post({ kind: "failed", error: packError(error) });
  }
}

await answer(async () => {
  const backend = await startLocalBackend(workerData, {
    crashed: (error) => post({ kind: "crashed", error: packError(error) }),
    vacuumFailed: (error) => post({ kind: "vacuumFailed", error: packError(error) }),
  });
  parentPort?.on("message", (request: Request) =>
    answer(() => (request === "close" ? backend.close().then(() => []) : backend.run(request))),
  );
  return [];
});
