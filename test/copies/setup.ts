import { eq, isNotNull, sql } from "drizzle-orm";
import { beforeAll, beforeEach } from "vitest";
import { maintainCopies } from "../../src/catalog/copy-upkeep/tend.ts";
import { runJobs } from "../../src/catalog/jobs/run.ts";
import { copies } from "../../src/db/schema/copies.ts";
import { isOpenJob, jobs } from "../../src/db/schema/jobs.ts";
import { receipts } from "../../src/db/schema/tables.ts";
import { parseFilter, parseMask } from "../../src/expression/sql.ts";
import { MAX_READ_BYTES } from "../../src/storage/store.ts";
import { grant } from "../access/grants.ts";
import { COLUMNS, QUERY_AUTH } from "../access/guarded-table.ts";
import { paimonTable } from "../iceberg/paimon-table.ts";
import { memoryEngine } from "../support/engine.ts";
import { scanFiles } from "../support/refresh.ts";
import { useServer } from "../support/server.ts";
import { newUser } from "../support/users.ts";

/** A server whose only engine is in memory, and refreshes copies. */
export function useCopyServer(overrides = {}) {
  const engine = memoryEngine();
  const server = useServer({ engineDrivers: engine.drivers, ...overrides });
  beforeAll(() => engine.register(server, { maxJobs: 100 }));
  beforeEach(() => engine.reset());
  return { server, engine };
}

/** One sweep's work for copies: it follows changes, queues refreshes, and takes a step of each job. */
export async function sweepCopies({ services }) {
  await maintainCopies(services);
  await runJobs(services);
}

/** Sweeps until no job is under way, or for a while if one stays so. */
export async function settle(replica) {
  for (let sweeps = 0; sweeps < 6; sweeps++) {
    await maintainCopies(replica.services);
    if ((await replica.services.db.$count(jobs, isOpenJob)) === 0) return;
    await runJobs(replica.services);
  }
}

/** Lets time pass for all copies, whose times are on the database's clock and in their snapshots' files. */
export async function ageCopies(server, milliseconds) {
  const { db } = server.services;
  const earlier = (column) => sql`${column} - ${milliseconds}::bigint`;
  const backdated = (text) =>
    text.replaceAll(/(?<=(?:timeMillis|readAt|refreshedAt)\\?":)\d+/g, (time) => String(time - milliseconds));
  await db.update(receipts).set({ createdAt: earlier(receipts.createdAt) });
  await db
    .update(copies)
    .set({ dueAt: earlier(copies.dueAt), sweepAt: earlier(copies.sweepAt), restUntil: earlier(copies.restUntil) });
  for (const { id, location, published } of await db.select().from(copies).where(isNotNull(copies.published))) {
    await db
      .update(copies)
      .set({ published: backdated(published) })
      .where(eq(copies.id, id));
    const store = server.storeOf(location);
    for (const name of (await store.list(`${location}/snapshot`)).files) {
      const file = `${location}/snapshot/${name}`;
      await store.write(file, Buffer.from(backdated(Buffer.from(await store.read(file, MAX_READ_BYTES)).toString())));
    }
  }
}

export const row = (id, dt = "a") => ({ id: BigInt(id), name: `n${id}`, dt, ssn: `secret-${id}` });

export const byId = (rows) => rows.toSorted((a, b) => Number(a.id - b.id));

/** An append table of id, name, dt and ssn, partitioned by dt, that can take rules. */
export async function sourceTable(server, schema = {}, api = server.admin) {
  const table = await paimonTable(
    server,
    { fields: COLUMNS, partitionKeys: ["dt"], options: QUERY_AUTH, ...schema },
    api,
  );
  const policy = (body) => table.call("createPolicy", { body });
  return Object.assign(table, {
    filter: ({ principal }, condition) => policy({ principal, rowFilter: { predicate: parseFilter(condition) } }),
    mask: ({ principal }, onColumn, value) =>
      policy({ principal, columnMask: { onColumn, transform: parseMask(value) } }),
    hide: (who, ...excludedColumnNames) => grant(table, "COLUMN", "SELECT", who, { columns: { excludedColumnNames } }),
    turnOn: (maxAgeSeconds = 900) => table.call("setProtectedCopies", { body: { maxAgeSeconds } }),
    copies: async () => (await table.call("getProtectedCopies")).copies,

    /** A new user with SELECT. `table` is the table as they call it, and `rows` what a client without rules reads. */
    async reader() {
      const user = await newUser(server);
      await grant(table, "TABLE", "SELECT", user);
      const api = table.as(user.token);
      const files = () => scanFiles(server, api);
      return { ...user, table: api, files, rows: async () => byId((await files()).flatMap(({ rows }) => rows)) };
    },
  });
}

/** A table of four rows in two partitions, and a reader whose copy is ready: ids below 100, names masked, no ssn. */
export async function copiedTable(server, maxAgeSeconds = 900, api = server.admin) {
  const table = await sourceTable(server, {}, api);
  const files = [await table.append([row(1), row(101)]), await table.append([row(2, "b"), row(102, "b")])];
  const reader = await table.reader();
  await table.filter(reader, "id < 100");
  await table.mask(reader, "name", "'***'");
  await table.hide(reader, "ssn");
  await table.turnOn(maxAgeSeconds);
  await settle(server);
  return { table, reader, files };
}

/** A row of `copiedTable` as its reader gets it. */
export const seen = (id, dt = "a") => ({ id: BigInt(id), name: "***", dt });

/** Every file and directory below a location, by its path there. */
export async function tree(server, location) {
  const { files, directories } = await server.storeOf(location).list(location);
  const below = await Promise.all(
    directories.map(async (name) => [
      `${name}/`,
      ...(await tree(server, `${location}/${name}`)).map((path) => `${name}/${path}`),
    ]),
  );
  return [...files, ...below.flat()].sort();
}
