import { createApp } from "../../api/app.ts";
import type { ConsoleOptions } from "../../api/console.ts";
import { errorReply } from "../../api/reply.ts";
import { describeFailure } from "../../catalog/core/failures.ts";
import { countRefusals } from "../../catalog/core/refusals.ts";
import { createServices, type Services } from "../../catalog/core/services.ts";
import { sweep } from "../../catalog/sweep.ts";
import { pushEvents } from "../../catalog/webhooks/push.ts";
import { memoizePer } from "../../db/replica.ts";
import { flinkDriver } from "../../engines/flink/driver.ts";
import { unavailable } from "../../paimon/errors.ts";
import { readAvro } from "../avro.ts";
import { SetupError } from "../setup-error.ts";
import type { Env, LakewardWorker } from "./bindings.ts";
import { connectOnDemand } from "./database.ts";
import { initializeIfNeeded, refuseQueryCache, requireMigrated } from "./readiness.ts";
import { consoleLog, databaseUrl, readSettings, type Settings } from "./settings.ts";

/** What a Node server reads from the package's files. */
export interface Release {
  readonly contract: string;
  readonly migrationHashes: readonly string[];
}

/** How long an isolate may go on serving a database that a newer release has migrated. */
const RECHECK_MS = 60_000;

interface Isolate {
  readonly settings: Settings;
  checkedAt?: number | undefined;
  initialized?: boolean;
}

/** The runtime gives every event of an isolate the same `env`. */
const isolateOf = memoizePer((env: Env): Isolate => ({ settings: readSettings(env) }));

/** A replica for one event. A Worker may not use a connection that another request opened. */
interface Visit {
  readonly isolate: Isolate;
  readonly services: Services;
  /** Waits for whatever went on in the background, and disconnects. */
  end(): Promise<void>;
}

function beginVisit(env: Env): Visit {
  const isolate = isolateOf(env);
  const { db, close } = connectOnDemand(databaseUrl(env));
  const background: Promise<unknown>[] = [];
  const services = createServices({
    ...isolate.settings,
    isolate,
    db,
    readAvro,
    engineDrivers: { flink: flinkDriver },
    now: Date.now,
    sleep: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
    newId: () => crypto.randomUUID(),
    defer: (task) => void setTimeout(task, 0),
    keepAlive: (work) => void background.push(work),
  });
  return {
    isolate,
    services,
    async end() {
      while (background.length > 0) await Promise.allSettled(background.splice(0));
      // The scheduled sweep runs in some other isolate, and does not see this one's counts.
      await countRefusals(services);
      await close();
    },
  };
}

async function check({ isolate, services }: Visit, env: Env, release: Release): Promise<void> {
  isolate.checkedAt = undefined;
  await requireMigrated(services.db, release.migrationHashes);
  if (env.HYPERDRIVE) await refuseQueryCache(services.db);
  if (!isolate.initialized) await initializeIfNeeded(services, isolate.settings.storage);
  isolate.initialized = true;
  isolate.checkedAt = Date.now();
}

/** Anyone may see this reply, so what names a host, a bucket or a key goes to the log alone. */
function notReady(error: unknown): Response {
  const requestId = crypto.randomUUID();
  consoleLog("error").error({ requestId, ...describeFailure(error) }, "the Worker cannot serve");
  const unknown = `The Worker cannot use its settings, database or storage. Its log says why, under ${requestId}.`;
  return errorReply(unavailable(error instanceof SetupError ? error.message : unknown), requestId);
}

function consoleOf({ ASSETS: assets }: Env): ConsoleOptions | undefined {
  return (
    assets && {
      async read(path) {
        // The binding goes by the path alone.
        const reply = await assets.fetch(`http://assets.invalid/${path}`);
        return reply.ok ? new Uint8Array(await reply.arrayBuffer()) : undefined;
      },
    }
  );
}

export function createWorker(release: Release): LakewardWorker {
  async function answer(visit: Visit, request: Request, env: Env): Promise<Response> {
    const { settings, checkedAt } = visit.isolate;
    try {
      const due = checkedAt === undefined || Date.now() - checkedAt > RECHECK_MS;
      if (due && !request.url.endsWith("/health/live")) await check(visit, env, release);
    } catch (error) {
      return notReady(error);
    }
    const options = { contract: release.contract, basePath: settings.basePath, console: consoleOf(env) };
    return createApp(visit.services, options).fetch(request);
  }

  return {
    async fetch(request, env, context) {
      let visit: Visit;
      try {
        visit = beginVisit(env);
      } catch (error) {
        return notReady(error);
      }
      const reply = answer(visit, request, env);
      // This also carries a change through to its end if the client hangs up.
      context.waitUntil(reply.finally(visit.end));
      return reply;
    },
    async scheduled(_controller, env) {
      const visit = beginVisit(env);
      try {
        await check(visit, env, release);
        await Promise.all([...(await pushEvents(visit.services)), sweep(visit.services)]);
      } catch (error) {
        // A failed query's own message would put its parameters in the log.
        throw new Error(describeFailure(error).error);
      } finally {
        await visit.end();
      }
    },
  };
}
