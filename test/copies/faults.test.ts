import { sql } from "drizzle-orm";
import { expect, it } from "vitest";
import { createServices } from "../../src/catalog/core/services.ts";
import { copies } from "../../src/db/schema/copies.ts";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { StorageError } from "../../src/storage/store.ts";
import { revoke } from "../access/grants.ts";
import { Random } from "../simulation/random.ts";
import { filesUnder } from "../support/copies.ts";
import { rollBack } from "../support/history.ts";
import { skipJobWaits } from "../support/jobs.ts";
import { scanFiles } from "../support/refresh.ts";
import { newRole } from "../support/users.ts";
import { doctor, locationsOf, ownServer, storedCopies } from "./scenes.ts";
import { ageCopies, byId, row, settle, sourceTable, sweepCopies, tree } from "./setup.ts";

// A seed chooses the commits, the changes of rules and the faults. Storage and timers are real, so the order in which
// two sweeps take their steps is not replayed.

const SEEDS = Number(process.env.LAKEWARD_TEST_SEEDS ?? 3);
const STEPS = 70;
const CHANGES = ["create", "write", "delete", "deleteTree"];
const STATEMENTS = ["select", "insert", "update", "delete", "execute", "transaction", "$count"];

/** Each is given to one role, and what it does is written out beside it. */
const RULES = [
  { add: (table, role) => table.filter(role, "id < 100"), drop: { type: "ROW_FILTER" }, keeps: ({ id }) => id < 100n },
  {
    add: (table, role) => table.filter(role, "dt <> 'b'"),
    drop: { type: "ROW_FILTER" },
    keeps: ({ dt }) => dt !== "b",
  },
  {
    add: (table, role) => table.mask(role, "name", "'***'"),
    drop: { type: "COLUMN_MASKING", column: "name" },
    shows: (values) => ({ ...values, name: "***" }),
  },
  { add: (table, role) => table.hide(role, "name"), shows: ({ name: _, ...values }) => values },
];

/** A table with two readers, and a model of the rows that it has had and of who holds which rule. */
async function modelledTable(server, random: Random) {
  const table = await sourceTable(server);
  await table.mask({ principal: "role:public" }, "ssn", "'hidden'");
  const readers = [await table.reader(), await table.reader()];
  const rules = [];
  for (const rule of RULES) {
    const role = await newRole(server);
    await rule.add(table, role);
    rules.push({ ...rule, role, isOn: true, members: new Set() });
  }
  const states = [];
  const history = [[]];
  let lastId = 0;

  async function commit() {
    const newRows = (dt) => [row(++lastId, dt), row(++lastId + 100, dt)];
    const remove = table.state.live.filter(() => random.chance(0.2));
    const add = [];
    for (const dt of ["a", "b", "c"]) if (random.chance(0.4)) add.push(await table.file(newRows(dt)));
    states.push(await table.commit({ add, remove }));
    history.push(table.state.live.flatMap(({ rows }) => rows));
  }
  await commit();
  await table.turnOn();

  return {
    ...{ table, readers, history, commit },
    async rollBack() {
      if (states.length < 2) return;
      states.pop();
      await rollBack(table, states.length);
      table.state = states.at(-1);
      history.push(table.state.live.flatMap(({ rows }) => rows));
    },
    async changeMembership() {
      const [{ role, members }, reader] = [random.pick(rules), random.pick(readers)];
      const path = { name: role.name, user: reader.name };
      if (members.delete(reader)) return table.call("removeRoleMember", { path });
      members.add(reader);
      return table.call("addRoleMember", { path });
    },
    changeRule() {
      const rule = random.pick(rules);
      rule.isOn = !rule.isOn;
      if (rule.isOn) return rule.add(table, rule.role);
      if (!rule.drop) return revoke(table, "COLUMN", "SELECT", rule.role);
      return table.call("dropPolicy", { body: { ...rule.drop, principal: rule.role.principal } });
    },
    /** What the reader's present rules leave of these rows. */
    visibleTo(reader, rows) {
      const held = rules.filter(({ isOn, members }) => isOn && members.has(reader));
      const kept = rows.filter((values) => held.every(({ keeps }) => keeps?.(values) ?? true));
      return byId(
        kept.map((values) => held.reduce((shown, { shows }) => shows?.(shown) ?? shown, { ...values, ssn: "hidden" })),
      );
    },
  };
}

/** A new replica's services, whose calls fail, land without a reply, stall, or are its last. */
function faultyReplica(server, random: Random, { whileStalled, onChange, count }) {
  let isDead = false;
  let stall = Promise.resolve();
  function mayCrash() {
    if (!isDead && random.chance(0.003)) count("crashes");
    else if (!isDead) return;
    isDead = true;
    throw new Error("The replica has died.");
  }
  const faulty =
    (name, call) =>
    async (place, ...rest) => {
      await stall;
      mayCrash();
      if (random.chance(0.01)) stall = whileStalled();
      await stall;
      const fault = random.chance(0.015) ? random.pick(["no", "unknown"]) : undefined;
      if (fault !== "no" && CHANGES.includes(name)) for (const location of [place].flat()) onChange(location);
      const result = fault === "no" ? undefined : await call(place, ...rest);
      if (!fault) return result;
      count("storage faults");
      throw new StorageError("Storage failed.", fault);
    };
  const { db } = server.platform;
  return createServices({
    ...server.platform,
    disk: Object.fromEntries(Object.entries(diskStore()).map(([name, call]) => [name, faulty(name, call)])),
    db: new Proxy(db, {
      get(_, name) {
        if (STATEMENTS.includes(name)) mayCrash();
        return typeof db[name] === "function" ? db[name].bind(db) : db[name];
      },
    }),
  });
}

async function runSchedule(seed) {
  const random = new Random(seed);
  const { server, engine } = await ownServer({ storage: undefined });
  const replicas = [server, await server.replica()];
  const model = await modelledTable(server, random);
  const { table, readers } = model;
  const counts = {};
  const count = (what) => {
    counts[what] = (counts[what] ?? 0) + 1;
  };

  /** Undefined if the reader is told to try again. */
  async function read(reader) {
    const api = reader.table.via(random.pick(replicas));
    const refusal = await api.call("getLatestSnapshot").then(
      () => undefined,
      (error) => error,
    );
    count(refusal ? "refused" : "served");
    if (!refusal) return byId((await scanFiles(server, api)).flatMap(({ rows }) => rows));
    expect(refusal).toMatchObject({ status: 503, message: expect.stringContaining("Try again") });
  }

  async function checkReaders() {
    for (const reader of readers) {
      const rows = await read(reader);
      if (rows) expect(model.history.map((all) => model.visibleTo(reader, all))).toContainEqual(rows);
    }
  }

  const { commit, changeMembership, changeRule } = model;
  const changes = [commit, commit, commit, commit, changeMembership, changeMembership, changeRule, model.rollBack];
  let acting = Promise.resolve();
  /** The model takes one change at a time. A failure is kept for `acting`, since a sweep would swallow it. */
  function act() {
    acting = acting.then(random.pick(changes)).then(checkReaders);
    return acting.catch(() => undefined);
  }

  const touched = new Set();
  const hooks = { whileStalled: act, onChange: (location) => touched.add(location), count };
  const sweepOnce = () => sweepCopies({ services: faultyReplica(server, random, hooks) }).catch(() => undefined);

  async function elapse(milliseconds) {
    await server.services.db.update(copies).set({ claimedUntil: sql`${copies.claimedUntil} - ${milliseconds}` });
    await ageCopies(server, milliseconds);
    await skipJobWaits(server);
  }

  async function dieWhileWriting(copy) {
    await copy.files.write("dt=a/bucket-0/data-unfinished.parquet", "rows");
    throw new Error("The task manager was lost.");
  }

  for (let step = 0; step < STEPS; step++) {
    if (random.chance(0.35)) await act();
    if (random.chance(0.3)) await elapse(random.pick([65_000, 65_000, 610_000]));
    if (random.chance(0.05)) engine.sessions.clear();
    engine.instead = random.chance(0.08) ? dieWhileWriting : undefined;
    engine.down = random.chance(0.04);
    if (random.chance(0.3)) await engine.work();
    await Promise.all(random.chance(0.4) ? [sweepOnce(), sweepOnce()] : [sweepOnce()]);
    await acting;
    await checkReaders();
  }
  expect([...touched].filter((location) => !/\/\.lakeward(-copies)?\//.test(location))).toEqual([]);

  const source = await filesUnder(server, table.root);
  engine.reset();
  for (let rounds = 0; rounds < 5; rounds++) {
    await elapse(1_000_000);
    await settle(server);
  }
  const needed = [];
  for (const reader of readers) {
    expect(await read(reader)).toEqual(model.visibleTo(reader, model.history.at(-1)));
    const { path: root } = await reader.table.call("getTable");
    needed.push(...(await reader.files()).map(({ path }) => `${root.split("/").at(-1)}/${path}`));
  }
  const { warehouse } = server.platform;
  const left = (await tree(server, `${warehouse}/.lakeward-copies`)).filter((path) => path.endsWith(".parquet"));
  expect(left).toEqual([...new Set(needed)].sort());
  expect(await storedCopies(server, warehouse)).toEqual(await locationsOf(server, table));
  expect(await doctor(table)).toEqual([]);
  expect(await filesUnder(server, table.root)).toEqual(source);
  expect(server.logs.filter(({ stack }) => /^(Type|Range|Reference|Syntax)Error/.test(stack))).toEqual([]);
  return counts;
}

it.each(Array.from({ length: SEEDS }, (_, at) => at + 1))(
  "among faults, a reader gets one whole state of the table under their present rules, or is told to wait (seed %i)",
  async (seed) => {
    const counts = await runSchedule(seed);
    for (const what of ["served", "refused", "crashes", "storage faults"])
      expect(counts[what], what).toBeGreaterThan(0);
  },
  300_000,
);
