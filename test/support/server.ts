import { randomUUID } from "node:crypto";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll } from "vitest";
import { createApp } from "../../src/api/app.ts";
import { createServices, type Platform } from "../../src/catalog/core/services.ts";
import { initialize } from "../../src/catalog/initialize.ts";
import { readAvro } from "../../src/runtime/avro.ts";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { listen } from "../../src/runtime/listener.ts";
import { sendHttp } from "../../src/runtime/send-http.ts";
import { openStorage } from "../../src/storage/providers.ts";
import { apiOf } from "./api.ts";
import { testDatabase } from "./database.ts";

export const ADMIN_TOKEN = "admin-token-for-tests";
export const SECRET_KEY = "a-secret-key-of-full-length-for-tests";

/** Set by `npm run test:s3`: `{warehouse, settings}`, which moves every test server's warehouse to that store. */
const objectStore = process.env.LAKEWARD_TEST_STORAGE ? JSON.parse(process.env.LAKEWARD_TEST_STORAGE) : undefined;

/** One replica of the real app, on a loopback port. */
export async function startReplica(platform: Platform, appOptions = {}) {
  const services = createServices(platform);
  await initialize(services);
  const app = createApp(services, { contract: "", ...appOptions });
  const listener = await listen({ host: "127.0.0.1", port: 0, keepGlobals: true });
  listener.serve(app.fetch);
  const url = listener.origin;
  return {
    url,
    services,
    admin: apiOf(url, ADMIN_TOKEN),
    close: () => listener.close(0),
  };
}

/** A server with a database and a warehouse of its own. `{ storage: undefined }` keeps the warehouse on disk. */
export async function startServer(overrides: Partial<Platform> = {}) {
  const database = await testDatabase();
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "lakeward-")));
  const remote = "storage" in overrides ? undefined : objectStore;
  const clock = { offset: 0 };
  const logs = [];
  const logAt = (level) => (fields, message) => {
    logs.push({ level, message, ...fields });
    if (process.env.LAKEWARD_TEST_LOG && level !== "debug" && level !== "info") console.error(message, fields);
  };
  const platform: Platform = {
    db: database.db,
    writesFinished: "db" in overrides ? undefined : database.writesFinished,
    log: { debug() {}, info: logAt("info"), warn: logAt("warn"), error: logAt("error") },
    now: () => Date.now() + clock.offset,
    sleep: (milliseconds) => sleep(milliseconds, undefined, { ref: false }),
    newId: randomUUID,
    defer: setImmediate,
    adminToken: ADMIN_TOKEN,
    secretKey: SECRET_KEY,
    warehouse: remote ? `${remote.warehouse}/${randomUUID()}` : `file://${directory}/warehouse`,
    storage: remote?.settings,
    dataDirectory: `file://${directory}/data`,
    disk: diskStore(),
    readAvro,
    sendHttp,
    ...overrides,
  };
  const first = await startReplica(platform);
  const replicas = [first];
  const remoteStore = platform.storage && openStorage(platform.storage, platform).store;

  return {
    ...first,
    platform,
    logs,
    databaseUrl: database.url,
    /** An empty local directory, beside the warehouse. */
    directory,
    /** Moves the replicas' clock, though not the database's. */
    advance(milliseconds) {
      clock.offset += milliseconds;
    },
    /** Direct access to a location, as an engine has. */
    storeOf: (location) => (location.startsWith("file:") ? diskStore() : remoteStore),
    /** Another replica on the same database and warehouse. */
    async replica(changes: Partial<Platform> = {}, appOptions = {}) {
      const writesFinished = "db" in changes ? undefined : platform.writesFinished;
      replicas.push(await startReplica({ ...platform, writesFinished, ...changes }, appOptions));
      return replicas.at(-1);
    },
    async close() {
      await Promise.all(replicas.map((replica) => replica.close()));
      await database.close();
      rmSync(directory, { recursive: true, force: true });
    },
  };
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** One server for all the tests of a file. Its fields are there once the first test runs. */
export function useServer(overrides: Partial<Platform> = {}) {
  const server = {} as TestServer;
  beforeAll(async () => void Object.assign(server, await startServer(overrides)));
  afterAll(() => server.close());
  return server;
}
