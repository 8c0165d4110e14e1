import { Worker } from "node:worker_threads";
import { messageOf } from "../../../paimon/errors.ts";
import { packageFile } from "../../package-files.ts";
import { type Backend, type BackendEvents, type BackendOptions, stoppedBy } from "./backend.ts";
import { type Message, type Request, unpackError } from "./thread-messages.ts";

const ENTRY = import.meta.url.endsWith(".ts") ? "scripts/database-thread.mjs" : "dist/database-thread.js";
const SPARE_FOR_MS = 30_000;

/** The thread of the database last closed. It has Postgres compiled, which is most of the cost of a test's server. */
let spare: { readonly thread: Thread; readonly expiry: NodeJS.Timeout } | undefined;

function takeSpare(): Thread | undefined {
  const taken = spare;
  spare = undefined;
  clearTimeout(taken?.expiry);
  return taken?.thread;
}

function keepAsSpare(thread: Thread): void {
  const discard = (): void => void takeSpare()?.terminate();
  discard();
  spare = { thread, expiry: setTimeout(discard, SPARE_FOR_MS).unref() };
}

/** Postgres on a thread of its own, so that no statement, vacuum or sync holds the event loop. */
export async function startThreadBackend(options: BackendOptions, events: BackendEvents): Promise<Backend> {
  const thread = takeSpare() ?? new Thread();
  await thread.requestOrTerminate({ kind: "open", options });
  thread.events = events;
  return {
    run: (statement) => thread.request({ kind: "run", statement }),
    async close() {
      thread.events = undefined;
      if (thread.stopped) return thread.terminate();
      await thread.requestOrTerminate({ kind: "close" });
      keepAsSpare(thread);
    },
  };
}

class Thread {
  events: BackendEvents | undefined;
  stopped: Error | undefined;
  private readonly waiting: { resolve(rows: unknown[]): void; reject(error: Error): void }[] = [];
  private readonly worker = new Worker(packageFile(ENTRY), {
    // The process's own flags may not suit a thread: with `--input-type` it would not start.
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 4 },
  })
    .on("message", (message: Message) => this.receive(message))
    .on("error", (error) => this.crash(stoppedBy(messageOf(error))))
    .on("exit", () => this.crash(stoppedBy("its thread has ended")));

  /** The thread keeps the process alive only while an answer is due. */
  request(request: Request): Promise<unknown[]> {
    return new Promise((resolve, reject) => {
      if (this.stopped) throw this.stopped;
      this.worker.postMessage(request);
      if (this.waiting.push({ resolve, reject }) === 1) this.worker.ref();
    });
  }

  async requestOrTerminate(request: Request): Promise<void> {
    try {
      await this.request(request);
    } catch (error) {
      await this.terminate();
      throw error;
    }
  }

  async terminate(): Promise<void> {
    this.worker.ref();
    await this.worker.terminate();
  }

  private receive(message: Message): void {
    if (this.stopped) return;
    if (message.kind === "crashed") this.crash(unpackError(message.error));
    else if (message.kind === "vacuumFailed") this.events?.vacuumFailed(unpackError(message.error));
    else if (message.kind === "rows") this.waiting.shift()?.resolve(message.rows);
    else this.waiting.shift()?.reject(unpackError(message.error));
    if (this.waiting.length === 0) this.worker.unref();
  }

  private crash(error: Error): void {
    if (this.stopped) return;
    this.stopped = error;
    for (const { reject } of this.waiting.splice(0)) reject(error);
    this.events?.crashed(error);
  }
}
