import { beforeAll, expect, it } from "vitest";
import { operations } from "../../src/generated/operations.ts";
import { StorageError } from "../../src/storage/store.ts";
import { ENGINE_DRIVERS } from "../access/walk/engines.ts";
import { RULES } from "../access/walk/rules.ts";
import { useServer } from "../support/server.ts";
import { newTable } from "../support/tables.ts";

const server = useServer({ engineDrivers: ENGINE_DRIVERS });
let replica: { url: string };

/** `from` says when the pool is full: never, for the request's first effect alone, or from just after that. */
const pool = { from: "never", tookEffect: false, refused: false, preparations: 0 };

/** Taking or ending a hold on a table changes nothing that a client can see. */
const isEffect = (text) => !/^\(?select|^update "tables" set "version" = [^,]*, "holder"/.test(text);

/** Nor does withdrawing the mark of a drop, after which the table is still in the trash, or an engine's test token. */
const PREPARATIONS = { restoreFromTrash: 1, saveEngine: 2 };

async function through(writes, run) {
  const hasEffect = writes && pool.preparations-- <= 0;
  if (pool.from === "after" ? pool.tookEffect : pool.from === "at" && hasEffect && !pool.refused) {
    pool.refused = true;
    throw Object.assign(new Error("Waited too long for a connection"), { code: "QUEUE_TIMEOUT" });
  }
  const result = await run();
  pool.tookEffect ||= hasEffect;
  return result;
}

/** The database, with whatever needs a connection of its own passing through the pool above. */
function behindPool(db) {
  const session = Object.assign(Object.create(db.session), {
    transaction: (work, config) =>
      through(config?.accessMode !== "read only", () => db.session.transaction(work, config)),
    prepareQuery(query, ...rest) {
      const prepared = db.session.prepareQuery(query, ...rest);
      for (const method of ["execute", "all"]) {
        const run = prepared[method].bind(prepared);
        prepared[method] = (values) => through(isEffect(query.sql), () => run(values));
      }
      return prepared;
    },
  });
  return Object.assign(Object.create(db), { session });
}

beforeAll(async () => {
  replica = await server.replica({ db: behindPool(server.platform.db) });
});

const CHANGES = Object.entries(RULES).flatMap(([operation, rules]) => {
  const [rule] = [rules].flat();
  return rule.reads || rule.audited === false || operations[operation].method === "GET" ? [] : [[operation, rule]];
});

it.each(CHANGES)(
  "%s gets 503 from a full pool until it has had an effect, and never after",
  async (operation, rule) => {
    const scene = await rule.on(server);
    await rule.prepare?.(scene);
    const [path, query, body] = [rule.path, rule.query, rule.body].map((part) =>
      typeof part === "function" ? part(scene) : part,
    );
    async function statusWhenFull(from) {
      Object.assign(pool, { from, tookEffect: false, refused: false, preparations: PREPARATIONS[operation] ?? 0 });
      const answer = await scene.admin
        .via(replica)
        .call(operation, { path, query, body })
        .catch((error) => error);
      pool.from = "never";
      return answer instanceof Error ? answer.status : 200;
    }
    expect(await statusWhenFull("at")).toBe(503);
    expect(await statusWhenFull("after")).toBeOneOf([200, 500]);
  },
);

it("does not take a store that refuses connections for the database", async () => {
  const table = await newTable(server, { options: { path: `${server.directory}/refusing` } });
  const cause = Object.assign(new Error("connect ECONNREFUSED"), { code: "ECONNREFUSED" });
  const create = () => Promise.reject(new StorageError("The store is down.", "no", { cause }));
  const refusing = await server.replica({ disk: { ...server.platform.disk, create } });
  const refusal = await table.via(refusing).fail("commitTable", { body: await table.nextCommit() });
  expect(refusal).toMatchObject({ status: 503, message: "The store is down." });
});
