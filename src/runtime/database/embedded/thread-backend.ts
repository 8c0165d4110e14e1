import { Worker } from "node:worker_threads";
import { messageOf } from "../../../paimon/errors.ts";
import { packageFile } from "../../package-files.ts";
import { type Backend, type BackendEvents, type BackendOptions, type Statement, stoppedBy } from "./backend.ts";
import { type Message, type Request, unpackError } from "./thread-messages.ts";

const ENTRY = import.meta.url.endsWith(".ts") ? "scripts/database-thread.mjs" : "dist/database-thread.js";

/** Postgres on a thread of its own, so that no statement, vacuum or sync holds the event loop. */
export async function startThreadBackend(options: BackendOptions, events: BackendEvents): Promise<Backend> {
  const thread = new Thread(options, events);
  try {
    await thread.nextAnswer();
    return thread;
  } catch (error) {
    await thread.terminate();
    throw error;
  }
}

class Thread implements Backend {
  private readonly worker: Worker;
  private readonly waiting: { resolve(rows: unknown[]): void; reject(error: Error): void }[] = [];
  private started = false;
  private stopped: Error | undefined;

  constructor(
    options: BackendOptions,
    private readonly events: BackendEvents,
  ) {
    // The process's own flags may not suit a thread: with `--input-type` it would not start.
    this.worker = new Worker(packageFile(ENTRY), {
      workerData: options,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
    })
      .on("message", (message: Message) => this.receive(message))
      .on("error", (error) => this.crash(stoppedBy(messageOf(error))))
      .on("exit", () => this.crash(stoppedBy("its thread has ended")));
  }

  run(statement: Statement): Promise<unknown[]> {
    return this.request(statement);
  }

  async close(): Promise<void> {
    try {
      if (!this.stopped) await this.request("close");
    } finally {
      await this.terminate();
    }
  }

  async terminate(): Promise<void> {
    this.stopped ??= stoppedBy("it was closed");
    this.worker.ref();
    await this.worker.terminate();
  }

  /** The thread keeps the process alive only while an answer is due. */
  nextAnswer(): Promise<unknown[]> {
    if (this.waiting.length === 0) this.worker.ref();
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  private async request(request: Request): Promise<unknown[]> {
    if (this.stopped) throw this.stopped;
    this.worker.postMessage(request);
    return this.nextAnswer();
  }

  private receive(message: Message): void {
    if (this.stopped) return;
    if (message.kind === "crashed") this.crash(unpackError(message.error));
    else if (message.kind === "vacuumFailed") this.events.vacuumFailed(unpackError(message.error));
    else if (message.kind === "rows") this.waiting.shift()?.resolve(message.rows);
    else this.waiting.shift()?.reject(unpackError(message.error));
    this.started = true;
    if (this.waiting.length === 0) this.worker.unref();
  }

  private crash(error: Error): void {
    if (this.stopped) return;
    this.stopped = error;
    for (const { reject } of this.waiting.splice(0)) reject(error);
    if (this.started) this.events.crashed(error);
  }
}
