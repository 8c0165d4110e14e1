import type { IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import type { Link, ReplyWatcher } from "../api/admission/link.ts";
import { memoizePer } from "../db/replica.ts";

/** A connection is closed once its client has taken nothing of a reply between two of Node's checks, this far apart. */
const REPLY_IDLE_MS = 60_000;

/** A pipelined reply that waits behind another is never told that its connection has closed. */
const pipelinedOn = memoizePer((socket: Socket) => {
  const waiting = new Set<() => void>();
  socket.once("close", () => {
    for (const end of waiting) end();
  });
  return waiting;
});

/** One request on Node. Its body is read from Node's own stream, at a fraction of the cost of a Web stream. */
export class NodeLink implements Link {
  #watcher: ReplyWatcher | undefined;
  #hasEnded = false;
  #wake: (() => void) | undefined;

  /** @param onEnd Called once, when the reply has been sent or never will be. */
  constructor(
    private readonly incoming: IncomingMessage,
    private readonly outgoing: ServerResponse,
    onEnd: () => void,
  ) {
    const pipelined = outgoing.socket ? undefined : pipelinedOn(incoming.socket);
    const end = (): void => {
      if (this.#hasEnded) return;
      this.#hasEnded = true;
      pipelined?.delete(end);
      this.#watcher?.replyEnded();
      onEnd();
    };
    pipelined?.add(end);
    outgoing.on("close", end);
  }

  get address(): string {
    return this.incoming.socket.remoteAddress ?? "";
  }

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  arrived(maxBytes: number): Uint8Array | undefined {
    const { incoming } = this;
    if (!incoming.complete || incoming.readableLength > maxBytes) return undefined;
    return incoming.read() ?? new Uint8Array();
  }

  async next(): Promise<Uint8Array | undefined> {
    const { incoming } = this;
    for (;;) {
      const chunk: Buffer | null = incoming.read();
      if (chunk || incoming.complete) return chunk ?? undefined;
      if (incoming.destroyed) throw new Error("The connection was closed.");
      await new Promise<void>((wake) => {
        this.#wake = wake;
        incoming.on("readable", wake).on("close", wake);
      });
      this.stop();
    }
  }

  stop(): void {
    if (this.#wake) this.incoming.off("readable", this.#wake).off("close", this.#wake);
    this.#wake = undefined;
  }

  watchReply(watcher: ReplyWatcher): void {
    if (this.#hasEnded) watcher.replyEnded();
    else this.#watcher = watcher;
  }

  /** Call it when the reply has been handed to Node. Most have gone by then, and need no timer. */
  written(): void {
    const bytes = this.outgoing.writableLength;
    if (this.#hasEnded || bytes === 0) return;
    this.outgoing.setTimeout(REPLY_IDLE_MS);
    this.#watcher?.replyQueued(bytes);
  }
}
