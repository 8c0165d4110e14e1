import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { setTimeout } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { messageOf } from "../paimon/errors.ts";
import { NodeLink } from "./node-link.ts";
import { codeOf, SetupError } from "./setup-error.ts";

export type Handler = Parameters<typeof getRequestListener>[0];

export interface ListenOptions {
  readonly host: string;
  /** 0 for any free one. */
  readonly port: number;
  /** Paths of PEM files. With both, the server speaks HTTPS only. */
  readonly tlsCert?: string | undefined;
  readonly tlsKey?: string | undefined;
  /** For a server in somebody else's process: Hono's quicker `Request` and `Response` do not replace the globals. */
  readonly keepGlobals?: boolean | undefined;
}

export interface Listener {
  /** Where a client on this machine reaches it. */
  readonly origin: string;
  /** Whether only this machine can reach it. */
  readonly isLoopback: boolean;
  /** Requests that came earlier have waited for this. */
  serve(handler: Handler): void;
  /** Goes on serving, but ends each connection with its next reply, so that clients move to another replica. */
  shedConnections(): void;
  /** Takes no new connection, and waits this long at most for requests under way. Gives how many were cut off. */
  close(graceMs: number): Promise<number>;
}

const SERVER_OPTIONS = {
  // Java does not retry a commit sent on a connection that was just closed, so clients and proxies must close first.
  keepAliveTimeout: 2 * 60 * 60 * 1000,
  // TCP's own probes then clear the connections of peers that vanished.
  keepAlive: true,
  keepAliveInitialDelay: 60_000,
  // An identity provider's token can list hundreds of groups.
  maxHeaderSize: 64 * 1024,
  // Left out, it would follow `requestTimeout` to 0.
  headersTimeout: 60_000,
  connectionsCheckingInterval: 2_000,
  // Node's five minutes for a whole request would cut off a large body on a slow link. Admission times bodies by their pace.
  requestTimeout: 0,
};

const LISTEN_FAILURES = new Map([
  ["EADDRINUSE", "the port is in use. Stop what is using it, or choose another --port"],
  ["EACCES", "this user may not use that port. Choose a --port above 1023"],
  ["EADDRNOTAVAIL", "this machine has no such address. Check --host"],
]);

const LOOPBACK_FOR_WILDCARD = new Map([
  ["0.0.0.0", "127.0.0.1"],
  ["::", "::1"],
]);

export async function listen(options: ListenOptions): Promise<Listener> {
  let serve: (handler: Handler) => void = () => {};
  const handler = new Promise<Handler>((resolve) => {
    serve = resolve;
  });
  let ready: Handler | undefined;
  let shedding = false;
  // Hono calls `answer` before `respond` returns, so this is always the link of that very request.
  let link: NodeLink | undefined;
  const answer: Handler = async (request, bindings) => {
    // Not a spread, for which Node 20 would make a new hidden class on every request.
    const env = Object.assign(bindings, { link });
    ready ??= await handler;
    const response = await ready(request, env);
    if (shedding) bindings.outgoing.setHeader("connection", "close");
    return response;
  };
  const respond = getRequestListener(answer, { overrideGlobalObjects: !options.keepGlobals });

  // A request counts until its reply is sent and its handler has returned, which may be after its client has left.
  let underWay = 0;
  const server = create(options, (incoming, outgoing) => {
    let parts = 2;
    const finishPart = (): void => {
      if (--parts === 0) underWay--;
    };
    underWay++;
    const own = new NodeLink(incoming, outgoing, finishPart);
    const onWritten = (): void => {
      own.written();
      finishPart();
    };
    link = own;
    respond(incoming, outgoing).then(onWritten, onWritten);
    link = undefined;
  });

  try {
    await once(server.listen({ host: options.host, port: options.port, backlog: 4096 }), "listening");
  } catch (cause) {
    const problem = LISTEN_FAILURES.get(codeOf(cause) ?? "") ?? `${messageOf(cause)}. Check --host`;
    throw new SetupError(`Cannot listen on ${authority(options.host, options.port)}: ${problem}.`, { cause });
  }
  const address = server.address();
  const { port, address: ip } =
    typeof address === "object" && address ? address : { ...options, address: options.host };
  const host = LOOPBACK_FOR_WILDCARD.get(options.host) ?? options.host;

  return {
    origin: `${options.tlsCert ? "https" : "http"}://${authority(host, port)}`,
    isLoopback: ip === "::1" || ip.startsWith("127."),
    serve,
    shedConnections() {
      shedding = true;
    },
    async close(graceMs) {
      shedding = true;
      server.close();
      const deadline = performance.now() + graceMs;
      while (underWay > 0 && performance.now() < deadline) await setTimeout(10);
      server.closeAllConnections();
      return underWay;
    },
  };
}

function authority(host: string, port: number): string {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
}

function create({ tlsCert, tlsKey }: ListenOptions, onRequest: RequestListener): Server {
  if (!tlsCert && !tlsKey) return createServer(SERVER_OPTIONS, onRequest);
  if (!tlsCert || !tlsKey) throw new SetupError("TLS needs both --tls-cert and --tls-key.");
  try {
    const [cert, key] = [tlsCert, tlsKey].map((file) => readFileSync(file));
    if (!cert?.length || !key?.length) throw new Error("a file is empty");
    return createTlsServer({ ...SERVER_OPTIONS, cert, key }, onRequest);
  } catch (cause) {
    throw new SetupError(
      `Cannot set up TLS: ${messageOf(cause)}. --tls-cert must name a PEM certificate, and --tls-key its unencrypted PEM key.`,
      { cause },
    );
  }
}
