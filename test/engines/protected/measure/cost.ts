import { expect, test } from "vitest";
import { qualified } from "../../../../src/expression/quoting.ts";
import { ENGINE_URLS } from "../../maintenance/tables.ts";
import { MASKS, NOT_RESTRICTED } from "../equality/rules.ts";
import { Subject } from "../equality/subject.ts";
import { write } from "../library.ts";
import { admin, currentCopies, ENGINES, newMinioCatalog } from "../scene.ts";
import { runSql } from "../sql.ts";
import { meter } from "./meter.ts";
import { report, spread } from "./report.ts";

const PARTITIONS = 100;
const ROWS = 2_000_000;
const ROUNDS = 3;

const COLUMNS = { id: "BIGINT", region: "STRING", email: "STRING", note: "STRING", amount: "DOUBLE", shop: "STRING" };
const FIELDS = Object.entries(COLUMNS).map(([name, type]) => ({ name, type }));
/** The first two characters tell shops apart, so under the mask the copy has as many partitions as the table. */
const SHOPS = Array.from({ length: PARTITIONS }, (_, at) => `${String(at).padStart(2, "0")}-shop`);
const RULES = { filter: NOT_RESTRICTED, masks: [MASKS.substring("email")] };

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** A large table, whose engine reaches the server and MinIO through meters. */
async function meteredTable(kind: string) {
  const [server, store] = [await meter(admin.url), await meter(process.env.LAKEWARD_TEST_S3_ENDPOINT)];
  const engine = `metered-${kind}`;
  await admin.call("saveEngine", {
    path: { name: engine },
    body: { kind, url: ENGINE_URLS[kind], catalogUri: server.url },
  });
  const catalog = await newMinioCatalog({ type: "sts" }, { clientEndpoint: store.url });
  const subject = await Subject.create(catalog, { fields: FIELDS, partitionKeys: ["shop"] });
  const { table } = subject;
  await runSql(
    "spark",
    table,
    `INSERT INTO ${qualified(table.path.database, table.path.table)}
     SELECT id, IF(id % 5 = 0, 'restricted', 'eu'), md5(string(id)), md5(string(-id)), id % 9973 / 7,
       concat(lpad(string(id DIV ${ROWS / PARTITIONS}), 2, '0'), '-shop') FROM range(${ROWS})`,
  );
  const source = new URL((await table.call("getTable")).path).pathname;
  let visibleRows = ROWS * 0.8;

  /** Commits a row to each of the shops, and gives what the refresh cost. */
  async function refresh(shops: string[]) {
    server.calls.length = 0;
    await write(
      table,
      shops.map((shop) => ({ id: 0, region: "eu", shop })),
    );
    store.calls.length = 0;
    visibleRows += shops.length;
    expect(await currentCopies(table)).toMatchObject([{ recordCount: visibleRows }]);
    const commits = server.calls.filter(({ path }) => path.endsWith("/commit"));
    expect(commits).toHaveLength(1);
    const data = store.calls.filter(({ path }) => path.endsWith(".parquet"));
    const reads = data.filter(({ path }) => path.includes(source));
    return {
      seconds: (commits[0].at - server.calls[0].at) / 1_000,
      "partitions read": new Set(reads.map(({ path }) => /shop=[^/]+/.exec(path)[0])).size,
      "MB read": sum(reads.map(({ received }) => received)) / 1e6,
      "MB written": sum(data.map(({ sent }) => sent)) / 1e6,
    };
  }
  return { subject, engine, refresh };
}

const spreads = (costs: object[], digits: number) =>
  Object.fromEntries(
    Object.keys(costs[0]).map((what) => [
      what,
      spread(
        costs.map((cost) => cost[what]),
        digits,
      ),
    ]),
  );
const ratios = (part: object, whole: object) =>
  Object.fromEntries(Object.keys(part).map((what) => [what, part[what] / whole[what]]));

test.for(ENGINES)("one partition of 100 against all on %s", async (kind, context) => {
  const { subject, engine, refresh } = await meteredTable(kind);
  await subject.setRules("user", RULES);
  await subject.turnOn(engine, context);
  await currentCopies(subject.table);
  const [all, one, masked] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    one.push(await refresh([SHOPS[round]]));
    all.push(await refresh(SHOPS));
  }
  await subject.setRules("user", { ...RULES, masks: [...RULES.masks, MASKS.substring("shop")] });
  await currentCopies(subject.table);
  for (let round = 0; round < ROUNDS; round++) masked.push(await refresh([SHOPS[round]]));

  const toAll = (costs: object[]) =>
    spreads(
      costs.map((cost, round) => ratios(cost, all[round])),
      3,
    );
  report(`A refresh on ${kind}`, {
    all: spreads(all, 1),
    one: spreads(one, 1),
    "one, masked": spreads(masked, 1),
    "one to all": toAll(one),
    "masked to all": toAll(masked),
  });
  for (const cost of [...one, ...masked]) expect(cost["partitions read"]).toBe(1);
  for (const cost of all) expect(cost["partitions read"]).toBe(PARTITIONS);
});
