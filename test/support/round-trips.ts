import { setImmediate as nextTurn } from "node:timers/promises";
import { PgPreparedQuery } from "drizzle-orm/pg-core";
import { onTestFinished } from "vitest";
import { fakeS3, KEYS } from "../storage/fake-s3.ts";
import { inNewCatalog } from "./catalogs.ts";
import type { TestServer } from "./server.ts";
import { uniqueName } from "./tables.ts";

// Counts round trips to S3 in sequence, without a clock. Each HTTP call is held until the server can do nothing more
// without an answer, and then all that wait are answered together, as one wave.

/** Turns of the event loop with nothing new, after which the server is taken to be waiting. */
const QUIET_TURNS = 3;

/** Until the current test ends. */
function wrap(owner, method, wrapper) {
  const original = owner[method];
  owner[method] = function (...args) {
    return wrapper(() => original.apply(this, args), ...args);
  };
  onTestFinished(() => {
    owner[method] = original;
  });
}

/** The work, besides storage, that the server waits for: its statements, and the signing of its calls. */
function watchOtherWork() {
  const pending = new Set();
  function watch(run) {
    const result = run();
    const done = Promise.allSettled([result]).then(() => pending.delete(done));
    pending.add(done);
    return result;
  }
  wrap(PgPreparedQuery.prototype, "queryWithCache", watch);
  for (const method of ["importKey", "sign", "digest"]) wrap(crypto.subtle, method, watch);
  return pending;
}

function describeCall({ method, url }) {
  const { pathname, searchParams } = new URL(url);
  if (searchParams.has("list-type")) return `LIST ${searchParams.get("prefix")}`;
  return searchParams.has("delete") ? "DELETE" : `${method} ${decodeURIComponent(pathname)}`;
}

/**
 * A new catalog on an S3 in memory, until the current test ends. It is served by a replica whose clock moves only by
 * `delayMs` with each wave, so that a slow machine changes no count.
 *
 * @example
 * const { api, count } = await countedCatalog(server);
 * const table = await newTable(server, {}, api);
 * const { roundTrips, calls, waves } = await count(() => table.alter(change));
 */
export async function countedCatalog(server: TestServer, { delayMs = 50, platform = {} } = {}) {
  const fake = await fakeS3();
  const pending = watchOtherWork();
  const clock = { time: Date.now() };
  let counting: { waves: string[][]; beforeWave } | undefined;
  let held = [];

  async function releaseWave({ waves, beforeWave }) {
    for (let quiet = 0; quiet < QUIET_TURNS; ) {
      const [size, wasBusy] = [held.length, pending.size > 0];
      await Promise.all(pending);
      await nextTurn();
      quiet = wasBusy || held.length > size ? 0 : quiet + 1;
    }
    const wave = held;
    held = [];
    waves.push(wave.map(({ call }) => call));
    clock.time += delayMs;
    await beforeWave?.(waves);
    // Last first, since calls that are made together can land in any order.
    for (const { release } of wave.reverse()) release();
  }

  wrap(globalThis, "fetch", async (send, url, { method, headers, body } = {}) => {
    if (!String(url).startsWith(`${fake.endpoint}/`)) return send();
    const request = { url, method, headers: Object.fromEntries(new Headers(headers)) };
    if (counting) {
      await new Promise((release) => {
        if (held.push({ call: describeCall(request), release }) === 1) void releaseWave(counting);
      });
    }
    const reply = await fake.answer(request, Buffer.from(body ?? []));
    return new Response(reply.body, { status: reply.status ?? 200, headers: reply.headers });
  });

  const replica = await server.replica({ now: () => clock.time, ...platform });
  const storage = { type: "minio", endpoint: fake.endpoint, credentials: KEYS };
  const api = await inNewCatalog(replica.admin, { warehouse: `s3://${uniqueName("bucket")}/w`, storage });

  /**
   * What the work asks of storage. `waves` has the calls of each round trip.
   * @param beforeWave Runs before each wave is answered, and gets the waves so far, that one included.
   */
  async function count(work, beforeWave?) {
    const waves: string[][] = [];
    counting = { waves, beforeWave };
    try {
      const result = await work();
      return { result, waves, roundTrips: waves.length, calls: waves.flat().length };
    } finally {
      counting = undefined;
    }
  }

  return { api, count, fake, clock, services: replica.services };
}
