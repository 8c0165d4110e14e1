import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { bodyOf, exchange, Hang, type Message, type Reply } from "./exchange.ts";
import type { Replica } from "./replica.ts";

/** Hears the server's reply to each copy of a request, also those that the client never sees. */
export type Witness = (reply: Reply | undefined) => void;

/** Undefined if the connection broke. */
type Delivery = Promise<Reply | undefined>;

interface Wire {
  deliver(): Delivery;
  /** Delivers a copy within the next two seconds, and discards its reply. */
  deliverLater(): void;
}

export const MISHAPS = {
  "requests dropped": async () => undefined,
  "replies dropped": ({ deliver }) => deliver().then(() => undefined),
  "requests sent twice at once": ({ deliver }) => Promise.all([deliver(), deliver()]).then(([, second]) => second),
  "requests repeated later": ({ deliver, deliverLater }) => deliver().finally(deliverLater),
  "requests delivered after the client gave up": async ({ deliverLater }) => void deliverLater(),
} satisfies Record<string, (wire: Wire) => Delivery>;

export type Mishap = keyof typeof MISHAPS;

/** A load balancer before the replicas that can be told to misbehave. */
export class FaultyProxy {
  /** While set, it befalls every other request. */
  mishap: Mishap | undefined;
  mishandled = 0;
  readonly hangs: string[] = [];
  /** By replica, when the newest commit that it acknowledged was sent. */
  readonly lastCommit = new Map<Replica, number>();
  private readonly late = new Set<Promise<unknown>>();

  constructor(readonly replicas: readonly Replica[]) {}

  send(message: Message, witness?: Witness): Delivery {
    const deliver = (): Delivery => this.deliver(message, witness);
    if (!this.mishap || Math.random() < 0.5) return deliver();
    this.mishandled++;
    const deliverLater = (): void => {
      const copy: Promise<unknown> = sleep(Math.random() * 2_000)
        .then(deliver)
        .finally(() => this.late.delete(copy));
      this.late.add(copy);
    };
    return MISHAPS[this.mishap]({ deliver, deliverLater });
  }

  /** Resolves once no delayed copy is under way. */
  async drain(): Promise<void> {
    await Promise.all(this.late);
  }

  /** Opens a loopback port for clients in other processes. */
  async listen(): Promise<{ origin: string; close(): Promise<void> }> {
    const server = createServer({ keepAliveTimeout: 3_600_000 }, async (incoming, outgoing) => {
      const { method = "GET", url: path = "/", headers } = incoming;
      const reply = await bodyOf(incoming).then(
        (body) => this.send({ method, path, headers, body }),
        () => undefined,
      );
      if (reply) outgoing.writeHead(reply.status, reply.headers).end(reply.body);
      else outgoing.destroy();
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const address = server.address();
    if (typeof address !== "object" || address === null) throw new Error("No loopback port is free.");
    return { origin: `http://127.0.0.1:${address.port}`, close: async () => server.close().closeAllConnections() };
  }

  private async deliver(message: Message, witness: Witness | undefined): Delivery {
    const serving = this.replicas.filter(({ inService }) => inService);
    // A strict rotation could send every commit to one replica, since reads and commits alternate.
    const replica = serving[Math.floor(Math.random() * serving.length)];
    if (!replica) return undefined;
    const sentAt = performance.now();
    const reply = await exchange(replica.origin, message).catch((error: unknown) => {
      if (error instanceof Hang) this.hangs.push(error.message);
      return undefined;
    });
    if (isAcknowledgement(reply)) this.lastCommit.set(replica, Math.max(sentAt, this.lastCommit.get(replica) ?? 0));
    witness?.(reply);
    return reply;
  }
}

export function isAcknowledgement(reply: Reply | undefined): boolean {
  return reply?.status === 200 && reply.body === '{"success":true}';
}

export function isRefusal(reply: Reply | undefined): boolean {
  return reply?.status === 200 && reply.body === '{"success":false}';
}
