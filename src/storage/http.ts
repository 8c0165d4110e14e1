export interface HttpRequest {
  readonly url: URL;
  readonly method: string;
  readonly headers: Record<string, string>;
  readonly body?: Uint8Array | undefined;
  /** For the body of a reply with status 200. Others, and by default all, may have `MAX_READ_BYTES`. */
  readonly limit?: number | undefined;
  /** For the whole exchange. */
  readonly timeoutMs: number;
  readonly connectTimeoutMs: number;
  /** How long a connection may be silent. */
  readonly idleTimeoutMs: number;
}

export interface HttpReply {
  readonly status: number;
  readonly location: string | undefined;
  /** The header WWW-Authenticate. */
  readonly challenge: string | undefined;
  /** Undefined if it is over the limit. */
  readonly body: Uint8Array | undefined;
  /** Of a body that is over the limit, the bytes that it has at least. */
  readonly oversize?: number;
}

/** No connection was made, so the server has not seen the request. */
export class NotSent extends Error {}

/**
 * One exchange, which follows no redirect. An error's message is a few words, and does not quote the URL.
 * `fetch` will not do: it fails on the `100 Continue` that a DataNode sends unasked.
 */
export type SendHttp = (request: HttpRequest) => Promise<HttpReply>;
