import { Agent, type IncomingHttpHeaders, type IncomingMessage, request } from "node:http";

export interface Message {
  readonly method: string;
  readonly path: string;
  readonly headers?: IncomingHttpHeaders;
  readonly body?: string;
}

export interface Reply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: string;
}

const SILENCE_MS = 120_000;

/** The peer kept the connection open and never answered. */
export class Hang extends Error {}

const agent = new Agent({ keepAlive: true });

export function bodyOf(incoming: IncomingMessage): Promise<string> {
  return new Promise((resolve, reject) => {
    let body = "";
    incoming.setEncoding("utf8").on("data", (text) => {
      body += text;
    });
    incoming.on("end", () => resolve(body)).on("error", reject);
  });
}

/** One request, never repeated. It costs a fraction of `fetch`, and the load shares its processors with the servers. */
export function exchange(origin: string, { method, path, headers, body }: Message): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const outgoing = request(origin, { method, path, headers, agent, timeout: SILENCE_MS }, (incoming) => {
      const { statusCode: status = 0 } = incoming;
      bodyOf(incoming).then((text) => resolve({ status, headers: incoming.headers, body: text }), reject);
    });
    outgoing.on("timeout", () => outgoing.destroy(new Hang(`${method} ${path} got no answer in ${SILENCE_MS} ms.`)));
    outgoing.on("error", reject).end(body);
  });
}
