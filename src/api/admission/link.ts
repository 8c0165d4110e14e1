export interface BodySource {
  /** The whole body, if it has already arrived and is no longer than this. */
  arrived?(maxBytes: number): Uint8Array | undefined;
  /** Undefined at the end. Rejects if the connection is lost. */
  next(): Promise<Uint8Array | undefined>;
  /** Leaves the rest of the body to the runtime, without closing the connection, which the reply needs. */
  stop?(): void;
}

export interface ReplyWatcher {
  /** The client is not keeping up, so this much of the reply stays in memory. Called at most once. */
  replyQueued(bytes: number): void;
  /** The reply has been sent, or never will be. Called once. */
  replyEnded(): void;
}

/** What a runtime knows of a request's connection, beyond the Web's `Request`. */
export interface Link extends BodySource {
  /** Of the client, or of the proxy in front. */
  readonly address: string;
  /** The reply has gone, or the client has. */
  readonly hasEnded: boolean;
  watchReply(watcher: ReplyWatcher): void;
}

/** A request's body, before any of it has been read. */
export interface UnreadBody {
  readonly source: BodySource;
  readonly declaredBytes: number | undefined;
}

/** The source on a runtime that gives no link. */
export function streamSource({ body }: Request): BodySource {
  const reader = body?.getReader();
  return { next: async () => (await reader?.read())?.value };
}
