import { randomBytes } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { GRACE_MS, type Instance, type InstanceOptions, openInstance } from "./instance.ts";
import type { KeptSecret } from "./kept-secrets.ts";
import { type Handler, type ListenOptions, listen } from "./listener.ts";
import { createMetrics } from "./metrics.ts";
import { answerChallenge, PROOF_PATH } from "./server-proof.ts";

export interface ServerOptions extends ListenOptions, InstanceOptions {
  /** How long `close` goes on serving while the readiness probe fails, for a load balancer to notice. */
  readonly drainSeconds?: number | undefined;
}

export interface RunningServer {
  /** The `uri` for clients on this machine. */
  readonly url: string;
  /** Made at this start. Whoever holds it can tell this server from any other at its address. */
  readonly addressKey: string;
  /** Absent if the options gave a token. */
  readonly keptAdminToken?: KeptSecret | undefined;
  /** Fails the readiness probe, lets requests finish, and closes the database. */
  close(): Promise<void>;
}

/**
 * Resolves once requests are being answered. If it rejects, nothing is left open.
 * @param front Makes what the listener calls, from the app.
 */
export async function startServer(
  options: ServerOptions,
  front: (app: Instance["app"]) => Handler = (app) => app.fetch,
): Promise<RunningServer> {
  const { basePath = "", drainSeconds = 0 } = options;
  // The port comes first: it is the likeliest thing to fail, and the quickest.
  const listener = await listen(options);
  const metrics = createMetrics(options.log);
  const exposed = !listener.isLoopback && !options.inMemory;
  const { app, keptAdminToken, close } = await openInstance({ ...options, exposed }, metrics).catch(
    async (error: unknown) => {
      await listener.close(0);
      throw error;
    },
  );
  const addressKey = randomBytes(32).toString("hex");
  const secrets = [addressKey, options.adminToken ?? keptAdminToken?.value].filter((secret) => secret !== undefined);
  app.get(PROOF_PATH, (c) => answerChallenge(c.req.raw, listener.origin, secrets));
  listener.serve(front(app));

  async function finishRequests(): Promise<void> {
    listener.shedConnections();
    await setTimeout(drainSeconds * 1_000);
    const requests = await listener.close(GRACE_MS);
    if (requests > 0) metrics.log.warn({ requests }, "cut off requests that did not finish in time");
  }

  let closing: Promise<void> | undefined;
  return {
    url: listener.origin + basePath,
    addressKey,
    keptAdminToken,
    close: () => (closing ??= close(finishRequests)),
  };
}
