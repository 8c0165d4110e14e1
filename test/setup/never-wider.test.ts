import { beforeAll, expect, test } from "vitest";
import { loadCaller } from "../../src/access/caller.ts";
import { inCatalog } from "../../src/catalog/core/context.ts";
import { authorizeQuery } from "../../src/catalog/policies/query-auth.ts";
import { applyPlan } from "../../src/client/setup/apply.ts";
import { currentEpoch } from "../../src/db/epoch.ts";
import { QUERY_AUTH } from "../access/guarded-table.ts";
import { Random } from "../simulation/random.ts";
import { useServer } from "../support/server.ts";
import { newDatabase, newTable } from "../support/tables.ts";
import { newUser, trustedToken } from "../support/users.ts";
import { apply, plan, stepsOf } from "./support.ts";

const server = useServer({ storage: undefined });

const SEED = Number(process.env.LAKEWARD_TEST_SEED ?? 1);
const PLANS = Number(process.env.LAKEWARD_TEST_PLANS ?? 16);

const USERS = ["ada", "bob"];
const ROLES = ["red", "blue"];
const PRINCIPALS = [...USERS.map((name) => `user:${name}`), ...ROLES.map((name) => `role:${name}`), "role:public"];
const COLUMNS = ["a", "b"];
const ROWS = ["x", "y"].flatMap((a) => ["x", "y"].map((b) => ({ a, b })));

const readers = new Map();

beforeAll(async () => {
  const fields = COLUMNS.map((name, id) => ({ id, name, type: "STRING" }));
  await newTable(server, { fields, options: QUERY_AUTH }, await newDatabase(server.admin, "d"), "t");
  for (const name of USERS) {
    const token = await trustedToken(server, await newUser(server, name));
    readers.set(name, server.admin.as(token).at({ database: "d", table: "t" }));
  }
});

function randomSetup(random: Random) {
  const some = (items, chance) => items.filter(() => random.chance(chance));
  const roles = some(ROLES, 0.9);
  const principals = PRINCIPALS.filter((one) => !ROLES.includes(one.slice(5)) || roles.includes(one.slice(5)));
  const each = (chance, make) => Object.fromEntries(some(principals, chance).map((one) => [one, make()]));
  const grants = (chance, accesses) => some(principals, chance).map((to) => ({ to, access: [random.pick(accesses)] }));
  const owner = () => (random.chance(0.15) ? random.pick(principals) : "user:admin");
  const limit = (to) => ({
    to,
    access: ["SELECT"],
    [random.pick(["columns", "exceptColumns"])]: [random.pick(COLUMNS)],
    expires: random.chance(0.2) ? "2020-01-01" : undefined,
  });
  const t = {
    owner: owner(),
    grants: [...grants(0.35, ["SELECT", "SELECT", "SELECT", "UPDATE", "GRANT"]), ...some(principals, 0.15).map(limit)],
    filters: each(0.4, () => `${random.pick(COLUMNS)} = '${random.pick(["x", "y"])}'`),
    masks: each(0.15, () => ({ [random.pick(COLUMNS)]: random.pick(["NULL", "'*'"]) })),
  };
  const databases = {
    d: { owner: owner(), grantsInside: grants(0.15, ["SELECT"]), tables: { t } },
    extra: random.chance(0.5) ? { owner: owner(), grants: grants(0.2, ["CREATETABLE"]) } : undefined,
  };
  return {
    users: Object.fromEntries(USERS.map((name) => [name, { disabled: random.chance(0.1) }])),
    roles: Object.fromEntries(
      roles.map((name) => [name, { members: some(USERS, 0.5), privileges: some(["AUDIT"], 0.2) }]),
    ),
    catalogs: { default: { grantsInside: grants(0.12, ["SELECT", "CREATETABLE"]), databases } },
  };
}

const unlessRefused = (call) =>
  call.catch((error) => ([401, 403, 404].includes(error.status) ? undefined : Promise.reject(error)));

/** All that the user can do and see, as the server answers them: one fact for each right and each readable cell. */
async function accessOf(api) {
  const rights = async (query) => {
    const found = await unlessRefused(api.call("getRights", { query }));
    return found?.accesses.map((access) => `${access} on ${query.type}`) ?? [];
  };
  const cells = async (column) => {
    const rules = await unlessRefused(api.call("authTableQuery", { body: { select: [column] } }));
    if (!rules) return [];
    const filters = (rules.filter ?? []).map((json) => JSON.parse(json));
    const passes = (row) => filters.every(({ transform, literals }) => row[transform.fieldRef.name] === literals[0]);
    const facts = rules.columnMasking?.[column] ? ["masked"] : ["masked", "clear"];
    return ROWS.filter(passes).flatMap((row) => facts.map((how) => `${column} of ${row.a}${row.b} ${how}`));
  };
  const found = await Promise.all([
    unlessRefused(api.call("getCaller")).then((caller) => caller?.privileges ?? []),
    rights({ type: "TABLE", database: "d", table: "t" }),
    rights({ type: "DATABASE", database: "extra" }),
    ...COLUMNS.map(cells),
  ]);
  return found.flat();
}

const everyonesAccess = () => Promise.all([...readers.values()].map(accessOf));

/** Applies a plan, and gives each moment at which a user had more than before and more than afterwards. */
async function widenings(planned, send = (call, operation, input) => call(operation, input)) {
  const moments = [await everyonesAccess()];
  const observed = async (operation, input) => {
    const reply = await server.admin.call(operation, input);
    moments.push(await everyonesAccess());
    return reply;
  };
  await applyPlan((operation, input) => send(observed, operation, input), planned);
  const isWithin = (facts, bound) => facts.every((fact) => bound.includes(fact));
  return moments.flatMap((moment, step) =>
    moment.flatMap((facts, user) =>
      isWithin(facts, moments[0][user]) || isWithin(facts, moments.at(-1)[user])
        ? []
        : { step, user: USERS[user], facts },
    ),
  );
}

test(`after every request of a random plan, each user's access is within their old or their new one (seed ${SEED})`, async () => {
  const random = new Random(SEED);
  const operations = new Set();
  for (let round = 0; round < PLANS; round++) {
    const [file, options] = [randomSetup(random), { prune: random.chance(0.85) }];
    const planned = await plan(server.admin, file, options);
    expect(await widenings(planned), stepsOf(planned).join("\n")).toEqual([]);
    expect(stepsOf(await plan(server.admin, file, options))).toEqual([]);
    for (const { work } of planned.steps) operations.add(work.operation);
  }
  const risky = "addRoleMember removeRoleMember replacePolicy dropPolicy revokePermission setOwner alterUser dropRole";
  expect([...operations]).toEqual(expect.arrayContaining(risky.split(" ")));
});

const ruled = (table, roles = {}) => ({
  users: { ada: { disabled: false }, bob: {} },
  roles,
  catalogs: { default: { databases: { d: { owner: "admin", tables: { t: { owner: "admin", ...table } } } } } },
});

test("the same check fails if two filters are replaced one after the other", async () => {
  const both = (value) =>
    ruled({
      grants: [{ to: "ada", access: ["SELECT"] }],
      filters: { ada: `a = '${value}'`, "role:public": `b = '${value}'` },
    });
  const oneByOne = async (call, operation, { body }) => {
    for (const change of body.changes) await call(operation, { body: { changes: [change] } });
    return { refusals: [], unchanged: [] };
  };
  await apply(server.admin, both("x"), { prune: true });
  expect(await widenings(await plan(server.admin, both("y")), oneByOne)).toEqual([
    { step: 1, user: "ada", facts: expect.arrayContaining(["a of yx clear"]) },
  ]);
  expect(await widenings(await plan(server.admin, both("x")))).toEqual([]);
});

test("a request that is under way when a grant and its filter go together does not get the one without the other", async () => {
  const { services } = server;
  const before = ruled(
    { grants: [{ to: "role:red", access: ["SELECT"] }], filters: { ada: "a = 'x'", bob: "a = 'x'" } },
    { red: { members: USERS } },
  );
  await apply(server.admin, before, { prune: true });
  const epoch = await currentEpoch(services);
  const ada = { ...(await loadCaller(services, epoch, "user:ada")), trusted: true };
  const context = await inCatalog(
    { services, epoch, caller: ada, time: services.now(), requestId: "r", operation: "authTableQuery" },
    "default",
  );
  const read = () => authorizeQuery(context, { database: "d", object: "t", branch: "main" }, undefined);
  expect((await read()).filter).toHaveLength(1);

  await apply(server.admin, ruled({}, before.roles), { prune: true });
  await expect(read()).rejects.toMatchObject({ kind: "forbidden" });
  // The role's grant is cached for the old epoch, and Bob's filter is not.
  const { holdings } = await loadCaller(services, epoch, "user:bob");
  expect(holdings.flatMap(({ grants }) => [...grants.values()].flat()).map(({ access }) => access)).not.toContain(
    "SELECT",
  );
});
