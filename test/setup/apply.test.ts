import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { applyPlan, Interrupted } from "../../src/client/setup/apply.ts";
import { hasDrift } from "../../src/client/setup/plan.ts";
import { tables } from "../../src/db/schema/tables.ts";
import { COLUMNS, QUERY_AUTH } from "../access/guarded-table.ts";
import { ENGINE_DRIVERS } from "../access/walk/engines.ts";
import { VIEW_SCHEMA } from "../access/walk/stages.ts";
import { fakeS3, KEYS } from "../storage/fake-s3.ts";
import { useServer } from "../support/server.ts";
import { newDatabase, newTable } from "../support/tables.ts";
import { newUser } from "../support/users.ts";
import { apply, exported, faultsOf, plan, stepsOf } from "./support.ts";

const server = useServer({ storage: undefined, engineDrivers: ENGINE_DRIVERS });
const other = useServer({ storage: undefined, engineDrivers: ENGINE_DRIVERS });

const signing = (fill) => `whsec_${Buffer.alloc(32, fill).toString("base64")}`;
const environment = {
  ENGINE_FLINK_TOKEN: "engine-hunter2",
  WEBHOOK_DONE_URL: "http://127.0.0.1:1/hook?key=hunter2",
  WEBHOOK_DONE_SECRET: signing(1),
  WEBHOOK_DONE_TOKEN: "hook-hunter2",
  CATALOG_FINANCE_SALES_JDBC_PASSWORD: "jdbc-hunter2",
};

const NESTED = `{"kind":"LEAF","transform":{"name":"NESTED_FIELD_REF","fieldRef":{"name":"home"},"path":["city"]},"function":"EQUAL","literals":["Oslo"]}`;

const WHOLE = `# yaml-language-server: $schema=http://catalog.test/setup.schema.json
users:
  "007":
    disabled: true
  ada: {}
  admin: {}
  oidc:bo: {}
roles:
  admin:
    members:
      - admin
  analysts:
    members:
      - ada
      - oidc:bo
    privileges: [ AUDIT ]
engines:
  flink:
    kind: flink
    url: http://127.0.0.1:1
    catalogUri: http://127.0.0.1:2
    token: { env: ENGINE_FLINK_TOKEN }
    maxJobs: 5
catalogs:
  default:
    owner: user:admin
    databases:
      default:
        owner: user:admin
        grants:
          - { to: role:public, access: [ DESCRIBE ] }
  finance:
    owner: role:analysts
    protected: true
    description: Money
    defaultTableOptions:
      file.format: orc
    trashRetention: 30d
    allowMetadataWrites: true
    defaultDatabase: false
    grantsInside:
      - { to: user:ada, access: [ DESCRIBE, LIST ] }
    maintenance:
      tasks: [ compact, expireSnapshots ]
      engine: flink
      window:
        start: "22:00"
        end: "06:00"
        timeZone: Europe/Oslo
    databases:
      sales:
        owner: user:ada
        protected: true
        options:
          comment: Orders
          jdbc.password: { env: CATALOG_FINANCE_SALES_JDBC_PASSWORD }
        grantsInside:
          - { to: role:analysts, access: [ SELECT ], expires: "2999-01-01T00:00:00Z" }
        tables:
          orders:
            owner: role:admin
            protected: true
            grants:
              - { to: user:ada, access: [ ALTER, UPDATE ] }
              - { to: user:oidc:bo, access: [ SELECT ], exceptColumns: [ ssn ], expires: "2020-01-01T00:00:00Z" }
            filters:
              role:analysts: name IN ('eu', 'o''x') AND (price > '1.50' OR id = 9007199254740993)
              user:ada: '${NESTED}'
            masks:
              role:analysts:
                dt: "NULL"
                ssn: CONCAT('***')
            copies:
              maxAge: 15m
              engine: flink
            icebergMaxAge: 6h
            maintenance:
              tasks: []
        views:
          recent:
            grants:
              - { to: role:public, access: [ SELECT ] }
webhooks:
  done:
    url: { env: WEBHOOK_DONE_URL }
    secret: { env: WEBHOOK_DONE_SECRET }
    token: { env: WEBHOOK_DONE_TOKEN }
    filter:
      catalog: finance
      types:
        - partition.done
`;

async function createMembers(on) {
  const sales = on.admin.at({ prefix: "finance", catalog: "finance", database: "sales" });
  const home = { type: "ROW", fields: [{ id: 6, name: "city", type: "STRING" }] };
  const fields = [...COLUMNS, { id: 4, name: "price", type: "DECIMAL(10, 2)" }, { id: 5, name: "home", type: home }];
  await newTable(on, { fields, primaryKeys: ["id"], options: { ...QUERY_AUTH, bucket: "1" } }, sales, "orders");
  await sales.call("createView", {
    body: { identifier: { database: "sales", object: "recent" }, schema: VIEW_SCHEMA },
  });
}

describe("a whole set-up", () => {
  test("waits for its tables, holds back a grant that would open them, and is then exported as it was written", async () => {
    const first = await apply(server.admin, WHOLE, { environment });
    expect(first.missing.map(({ message }) => message)).toEqual([
      "There is no table sales.orders in catalog finance.",
      "There is no view sales.recent in catalog finance.",
    ]);
    expect(first.heldBack).toEqual([
      expect.stringMatching(/^grant of SELECT on everything in database sales .* to role:analysts/),
    ]);
    expect(await exported(server.admin)).not.toContain("2999");
    await createMembers(server);
    const second = await apply(server.admin, WHOLE, { environment });
    expect(await exported(server.admin)).toBe(WHOLE);
    expect(JSON.stringify([first, second, server.logs, await server.admin.call("listAuditEntries")])).not.toMatch(
      /hunter2|whsec_/,
    );
  });

  test("is no change on the same server, whether or not its variables are set", async () => {
    for (const options of [{ environment }, {}]) {
      const again = await plan(server.admin, WHOLE, { ...options, prune: true });
      expect(again).toMatchObject({ steps: [], kept: [], missing: [], heldBack: [] });
    }
  });

  test("is no change in another spelling", async () => {
    const respelled = WHOLE.replace("'1.50'", "1.5")
      .replace("CONCAT('***')", `"'***'"`)
      .replace("15m", "900s")
      .replace('"2999-01-01T00:00:00Z"', "2999-01-01T01:00:00+01:00")
      .replace("url: http://127.0.0.1:1", "$&/")
      .replace("to: user:ada", "to: ada");
    expect(stepsOf(await plan(server.admin, respelled))).toEqual([]);
  });

  test("is audited change by change, under the usual operations", async () => {
    const { entries } = await server.admin.call("listAuditEntries", { query: { operation: "createPolicy" } });
    expect(entries.map(({ catalog, resourceName, detail }) => [catalog, resourceName, detail.rule])).toContainEqual([
      "finance",
      "sales.orders",
      "CONCAT('***')",
    ]);
    expect(entries).toHaveLength(4);
  });

  test("needs its secrets on an empty server, and changes nothing without them", async () => {
    const before = await exported(other.admin);
    const faults = await faultsOf(() => apply(other.admin, WHOLE));
    expect(faults.map((fault) => /variable (\w+)/.exec(fault)[1]).sort()).toEqual(Object.keys(environment).sort());
    expect(await exported(other.admin)).toBe(before);
  });

  test("ends the same there, although each apply loses the reply to its first change", async () => {
    const dying = async (operation, input) => {
      await other.admin.call(operation, input);
      throw new Error("killed");
    };
    async function applyInPieces() {
      for (let pieces = 0; ; pieces++) {
        const planned = await plan(other.admin, WHOLE, { environment });
        if (planned.steps.length === 0) return pieces;
        await expect(applyPlan(dying, planned)).rejects.toThrow("killed");
      }
    }
    expect(await applyInPieces()).toBeGreaterThan(4);
    await createMembers(other);
    expect(await applyInPieces()).toBeGreaterThan(3);
    expect(await exported(other.admin)).toBe(WHOLE);
  });

  test("shows a secret that differs by its variable alone", async () => {
    const rotated = Object.fromEntries(Object.entries(environment).map(([name, value]) => [name, `${value}0`]));
    const options = { environment: { ...rotated, WEBHOOK_DONE_SECRET: signing(2) } };
    expect(stepsOf(await apply(other.admin, WHOLE, options))).toEqual([
      "change engine flink: token from $ENGINE_FLINK_TOKEN",
      "change options of database sales in catalog finance: jdbc.password from $CATALOG_FINANCE_SALES_JDBC_PASSWORD",
      "change webhook done: url from $WEBHOOK_DONE_URL, secret from $WEBHOOK_DONE_SECRET, token from $WEBHOOK_DONE_TOKEN",
    ]);
    await apply(other.admin, WHOLE.replace("partition.done", "job.*").replace("maxJobs: 5", "maxJobs: 6"));
    expect(stepsOf(await plan(other.admin, await exported(other.admin), options))).toEqual([]);
  });

  test.each([
    ["- ada", "- adda", "There is no user adda, in the file or on the server. Did you mean user:ada?"],
    ["owner: role:analysts", "owner: analysts", "Did you mean role:analysts?"],
    ["access: [ ALTER, UPDATE ]", "access: [ LIST ]", "The access LIST does not apply to TABLE."],
    ["access: [ ALTER, UPDATE ]", "access: [ ALTER, ALTER ]", "user:ada is granted ALTER twice"],
    ["2999-01-01", "2999-02-30", "There is no such time"],
    ["exceptColumns: [ ssn ]", "exceptColumns: [ sn ]", 'The table has no column "sn".'],
    ["name IN ('eu',", "name IN (eu,", "Expected a number, or text in 'single quotes'"],
    ["name IN", "nmae IN", 'The table has no column "nmae".'],
    ["CONCAT('***')", "'***'", `write fixed text as "'text'"`],
    ["CONCAT('***')", "upper(dt)", "would expose the values"],
    ["CONCAT('***')", "ssn", "hides nothing"],
    ["Europe/Oslo", "Oslo", "is not a time zone", -6],
    ["description: Money", "warehouse: /elsewhere", "lakeward warehouses move"],
    ["icebergMaxAge: 6h", "icebergMaxAge: 400d", "from 1s to 365d"],
    ["{ env: CATALOG_FINANCE_SALES_JDBC_PASSWORD }", "hunter2", "A secret must not stand in the file."],
    ["{ env: WEBHOOK_DONE_URL }", "http://127.0.0.1:1/?key=hunter2", "may hold a secret"],
    ["catalog: finance", "catalog: finanse", "Did you mean finance?"],
    ["ada: {}", `${"x".repeat(124)}: {}`, "The name must not have more than 123 characters."],
    ["description: Money", "allowedLocations: [DIRECTORY]", "overlaps"],
    ["admin: {}", "admin: { disabled: true }", "would be locked out"],
    ["ada: {}", '"a:b": {}', "must not hold a colon"],
  ])("is refused on the line where %j becomes %j", async (from, to, message, offset = 0) => {
    const line = WHOLE.split("\n").findIndex((one) => one.includes(from)) + 1 + offset;
    const faults = await faultsOf(() =>
      plan(server.admin, WHOLE.replace(from, to.replace("DIRECTORY", server.directory))),
    );
    expect(faults.map((fault) => Number.parseInt(fault, 10))).toEqual([line]);
    expect(faults[0]).toContain(message);
    expect(faults[0]).not.toContain("hunter2");
  });

  test("changes no access if a rule has changed since the plan", async () => {
    const edited = (value) => WHOLE.replace("'eu'", value).replace("  ada: {}", "$&\n  newcomer: {}");
    const stale = await plan(server.admin, edited("'us'"));
    await apply(server.admin, WHOLE.replace("'eu'", "'uk'"));
    const failure = await applyPlan(server.admin.call, stale).catch((error) => error);
    expect(failure).toBeInstanceOf(Interrupted);
    expect(failure).toMatchObject({
      stepsDone: 0,
      message: expect.stringContaining("Someone has changed the row filter"),
    });
    expect(await exported(server.admin)).toBe(WHOLE.replace("'eu'", "'uk'"));
  });

  test("stores no rule while another request is changing the table", async () => {
    const planned = await plan(server.admin, WHOLE);
    const impatient = server.admin.via(await server.replica({ sleep: async () => {} }));
    await server.services.db.update(tables).set({ holder: server.services.newId() });
    await expect(applyPlan(impatient.call, planned)).rejects.toThrow("Table sales.orders is being changed");
    await server.services.db.update(tables).set({ holder: null });
    await applyPlan(server.admin.call, planned);
    expect(await exported(server.admin)).toBe(WHOLE);
  });
});

describe("pruning", () => {
  test("leaves the sections that the file lacks", async () => {
    expect(stepsOf(await plan(server.admin, "webhooks: {}", { prune: true }))).toEqual(["remove webhook done"]);
  });

  test("leaves a table's rules while the file has them under a name that is missing", async () => {
    const planned = await plan(server.admin, WHOLE.replace("orders:", "ordres:"), { prune: true });
    expect(stepsOf(planned)).toEqual([]);
    expect(planned.missing).toMatchObject([{ message: expect.stringContaining("Did you mean orders?") }]);
    expect(planned.kept).toEqual([expect.stringContaining("the grants and rules on table sales.orders")]);
  });

  test("removes nothing unless it is asked, and then nothing that holds data, protects or lets the caller in", async () => {
    const { admin, services } = server;
    const boss = await newUser(server, "boss");
    await admin.call("addRoleMember", { path: { name: "admin", user: "boss" } });
    await services.db.execute(
      "insert into principals (name, created_at, created_by) values ('user:oidc:cy', 1, 'oidc:cy')",
    );
    await newDatabase(admin, "empty");
    await (await newTable(server, {}, await newDatabase(admin, "trashed"))).call("dropTable");
    await admin.call("createCatalog", { body: { name: "unused" } });
    const file = "users: {}\nroles: { admin: { members: [admin] }, analysts: {} }\nengines: {}\ncatalogs: {}";
    const before = await exported(admin);
    expect(before).not.toContain("oidc:cy");

    const gentle = await apply(boss.api, file);
    expect([gentle.steps, hasDrift(gentle)]).toEqual([[], false]);
    expect(gentle.extras).toEqual(
      expect.arrayContaining(["user ada", "catalog unused", "privilege AUDIT of role analysts"]),
    );
    expect(await faultsOf(() => plan(boss.api, file, { prune: true }))).toEqual([
      expect.stringContaining("oidc:bo is narrowed"),
    ]);

    const listed = file
      .replace("users: {}", "users: { oidc:bo: {} }")
      .replace("catalogs: {}", "catalogs: { default: {} }");
    const pruned = await apply(boss.api, listed, { prune: true });
    expect(stepsOf(pruned).sort()).toEqual([
      "change privileges of role analysts: none",
      "remove catalog unused",
      "remove database empty",
      "remove member ada of role analysts",
      "remove member oidc:bo of role analysts",
      "remove user 007",
      "remove user ada",
    ]);
    expect(pruned.kept.map((line) => line.split(":")[0])).toEqual([
      "member boss of role admin",
      "database trashed",
      "catalog finance",
      "engine flink",
      "user boss",
    ]);
    const { catalogs } = parse(await exported(admin));
    expect(catalogs.default.databases.default).toEqual(parse(before).catalogs.default.databases.default);
    expect(catalogs.finance.databases.sales.tables.orders.masks).toHaveProperty("role:analysts");
    expect((await admin.call("listUsers")).users.map(({ name }) => name)).toEqual([
      "admin",
      "boss",
      "oidc:bo",
      "oidc:cy",
    ]);
  });

  test("strips a listed catalog of all but its owners, its protection and its trash time", async () => {
    const file = "engines: {}\ncatalogs: { finance: { databases: { sales: {} } } }";
    const { kept } = await apply(other.admin, file, { prune: true });
    expect([kept.length, kept.filter((line) => line.startsWith("owner of")).length]).toEqual([7, 3]);
    const { engines, catalogs } = parse(await exported(other.admin));
    const sales = { owner: "user:ada", protected: true, tables: { orders: { owner: "role:admin", protected: true } } };
    expect(engines).toEqual({});
    expect(catalogs.finance).toEqual({
      owner: "role:analysts",
      protected: true,
      trashRetention: "30d",
      defaultDatabase: false,
      databases: { sales },
    });
  });

  test("spares a database that has got a table since the plan", async () => {
    const late = await newDatabase(other.admin, "late");
    const planned = await plan(other.admin, "catalogs: { default: {} }", { prune: true });
    const table = await newTable(other, {}, late);
    await expect(applyPlan(other.admin.call, planned)).rejects.toThrow("Database late is not empty");
    expect((await table.call("getTable")).id).toBe(table.id);
  });
});

test("a table is turned off before the policy above it begins", async () => {
  const { path } = await newTable(server, {}, await newDatabase(server.admin, "kept"));
  const kept = {
    maintenance: { tasks: ["expireSnapshots"] },
    tables: { [path.table]: { maintenance: { tasks: [] } } },
  };
  const planned = await plan(server.admin, {
    catalogs: { default: { maintenance: { tasks: ["compact"] }, databases: { kept } } },
  });
  expect(stepsOf(planned).map((step) => step.split(" ")[3])).toEqual(["table", "database", "catalog"]);
});

test("storage settings change without their secret, unless it would go to a new address", async () => {
  const [fake, second] = [await fakeS3(), await fakeS3()];
  const variable = "CATALOG_LAKE_SECRET_ACCESS_KEY";
  const credentials = { ...KEYS, secretAccessKey: { env: variable } };
  const lake = (more = {}) => ({
    warehouse: "s3://lake/w",
    storage: { type: "minio", endpoint: fake.endpoint, credentials, ...more },
  });
  const file = (more = {}) => ({ catalogs: { lake: lake(more) } });
  const withSecret = (secret) => ({ environment: { [variable]: secret } });
  await apply(server.admin, file(), withSecret(KEYS.secretAccessKey));
  expect(parse(await exported(server.admin)).catalogs.lake).toMatchObject(lake());
  expect(stepsOf(await plan(server.admin, file(), withSecret(KEYS.secretAccessKey)))).toEqual([]);
  expect(stepsOf(await plan(server.admin, file(), withSecret("rotated")))).toEqual([
    `change storage of catalog lake: credentials.secretAccessKey from $${variable}`,
  ]);

  const vending = { type: "sts", durationSeconds: 900 };
  await apply(server.admin, file({ vending }));
  expect(stepsOf(await plan(server.admin, file({ vending }), withSecret(KEYS.secretAccessKey)))).toEqual([]);
  expect(await faultsOf(() => apply(server.admin, file({ endpoint: second.endpoint })))).toEqual([
    expect.stringContaining(`needs the variable ${variable}`),
  ]);
  expect(second.requests).toEqual([]);
});

test("a catalog's objects are listed a page at a time, each once", async () => {
  const api = server.admin;
  const first = await api.call("listObjectSetups", { query: { maxResults: 2 } });
  const rest = await api.call("listObjectSetups", { query: { pageToken: first.nextPageToken } });
  expect([...first.objects, ...rest.objects]).toEqual((await api.call("listObjectSetups")).objects);
  expect(first.objects).toHaveLength(2);
  expect((await api.fail("listObjectSetups", { query: { pageToken: "no such" } })).status).toBe(400);
});

test("an export leaves out a key in a webhook's path, and the passwords of Kafka, Azure and JDBC in options", async () => {
  const { admin } = other;
  const urls = {
    chat: "http://127.0.0.1:1/services/T0/hunter2hunter2hunter2/x",
    plain: "http://127.0.0.1:1/v1/start-the-nightly-report",
  };
  for (const [name, url] of Object.entries(urls)) await admin.call("saveWebhook", { path: { name }, body: { url } });
  const options = {
    "properties.sasl.jaas.config": "hunter2",
    "fs.azure.account.key.lake.example": "hunter2",
    a: "jdbc:postgresql://u:hunter2@h/db",
    b: "jdbc:mysql://h/db?password=hunter2",
  };
  await admin.call("createDatabase", { body: { name: "streams", options } });
  const file = await exported(admin);
  expect(file).not.toContain("hunter2");
  expect(file).toContain(urls.plain);
  expect((await plan(admin, file, { prune: true })).steps).toEqual([]);
});

describe("a table with rules", () => {
  const file = (role, table, inside = "SELECT") => `
users: { cy: {}, di: {} }
roles: { clerks: { members: [cy] }, stewards: { members: [${role}] } }
catalogs:
  default:
    databases:
      ledger:
        grantsInside: [{ to: role:clerks, access: [${inside}] }, { to: role:stewards, access: [GRANT] }]
        tables: { t: { filters: { role:clerks: id = 1 }, ${table} } }`;
  const warnings = async (text) => (await plan(other.admin, text)).steps.map(({ note }) => note);
  const past = (who) => expect.stringContaining(`lets ${who} get the files and read past the rules of ledger.t.`);

  test("gets a warning on each step that lets somebody past them", async () => {
    await newTable(other, { options: QUERY_AUTH }, await newDatabase(other.admin, "ledger"), "t");
    await apply(other.admin, file("di", ""));
    expect(await warnings(file("di", "", "SELECT, UPDATE"))).toEqual([undefined]);
    expect(await warnings(file("di", "", "SELECT, ALL"))).toEqual([past("whoever holds role:clerks")]);
    expect(await warnings(file("di", "owner: cy"))).toEqual([past("user:cy")]);
    expect(await warnings(file("di, cy", ""))).toEqual([past("user:cy")]);
  });

  test("has drifted once its owner is changed by hand", async () => {
    const before = await exported(other.admin);
    const resource = { type: "TABLE", database: "ledger", table: "t" };
    await other.admin.call("setOwner", { body: { resource, owner: "user:cy" } });
    const planned = await plan(other.admin, before, { prune: true });
    expect([hasDrift(planned), planned.kept]).toEqual([true, [expect.stringContaining("owner of table ledger.t")]]);
  });
});
