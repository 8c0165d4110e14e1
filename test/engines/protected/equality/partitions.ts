import { describe, expect, test } from "vitest";
import { stringifyJson } from "../../../../src/paimon/json.ts";
import { library, write } from "../library.ts";
import { ENGINES } from "../scene.ts";
import { catalog } from "./catalog.ts";
import { PARTITION_TYPES, TEXT_PARTITIONS } from "./columns.ts";
import { MASKS, NOT_RESTRICTED, PLANTED } from "./rules.ts";
import { Subject } from "./subject.ts";

const FIELDS = Object.entries({ id: "INT", region: "STRING", shop: "STRING" }).map(([name, type]) => ({ name, type }));

const keyOf = (...values) => stringifyJson(values);

/** Makes one commit, which must become one snapshot of the copy, and leave the other partitions' files alone. */
async function refreshed(subject: Subject, before, touched: string[], commit: () => Promise<unknown>) {
  await commit();
  const after = await subject.check();
  expect(after.head).toBe(before.head + 1);
  return { ...after, kept: subject.expectIncremental(before, after, touched) };
}

describe.concurrent.each(ENGINES)("%s", (engine) => {
  test("a partition goes when its rows are deleted or leave the filter, and comes back", async (context) => {
    const layout = { partitionKeys: ["shop"], primaryKeys: ["id", "shop"], options: { bucket: "1" } };
    const subject = await Subject.create(await catalog(), { fields: FIELDS, ...layout });
    const { table } = subject;
    const [a, b, c] = ["a", "b", "c"].map((shop, id) => ({ id, region: "eu", shop }));
    await subject.setRules("user", { filter: NOT_RESTRICTED, hidden: ["region"] });
    await write(table, [a, b, c, { id: 3, region: "restricted", shop: PLANTED }]);
    await subject.turnOn(engine, context);

    let seen = await subject.check();
    for (const [row, how, shops] of [
      [a, { delete: true }, ["b", "c"]],
      [{ ...b, region: "restricted" }, {}, ["c"]],
      [c, { delete: true }, []],
      [b, {}, ["b"]],
    ]) {
      seen = await refreshed(subject, seen, [keyOf(row.shop)], () => write(table, [row], how));
      expect(seen.rows.map(({ shop }) => shop).sort()).toEqual(shops);
      const { partitions } = await subject.reader.call("listPartitions");
      expect(partitions.map(({ spec }) => spec.shop).sort()).toEqual(shops);
    }
  });

  test.for([
    ["is plain", {}, 7],
    ["is masked by a substring", { masks: [MASKS.substring("shop")] }, 6],
    ["is masked by a constant", { masks: [MASKS.constant("shop")] }, 0],
    ["is masked by NULL", { masks: [MASKS.null("shop")] }, 0],
    ["is hidden", { hidden: ["shop"] }, 0],
  ])("a partition column with odd values %s", async ([, rules, keptOfFirstDay], context) => {
    const fields = [...FIELDS, { name: "day", type: "DATE" }];
    const subject = await Subject.create(await catalog(), { fields, partitionKeys: ["day", "shop"] });
    const rows = [...TEXT_PARTITIONS, null].map((shop, id) => ({ id, region: "eu", shop, day: 0 }));
    await subject.setRules("user", { filter: NOT_RESTRICTED, ...rules });
    await write(subject.table, [...rows, { ...rows[0], day: 1 }]);
    await subject.turnOn(engine, context);
    const first = await subject.check();

    // The first shares its substring with another, and the rest their directory with others.
    const changed = rows.filter(({ shop }) => ["eu-1", "", null, "it's 100%"].includes(shop));
    const touched = changed.map(({ day, shop }) => keyOf(day, shop));
    const second = await refreshed(subject, first, touched, () => write(subject.table, changed));
    expect(second.rows).toHaveLength(rows.length + 1 + changed.length);
    expect(second.kept).toBe(keptOfFirstDay + 1);
  });

  test("a dropped partition takes only its own rows out of one that it shares under a mask", async (context) => {
    const subject = await Subject.create(await catalog(), { fields: FIELDS, partitionKeys: ["shop"] });
    await subject.setRules("user", { masks: [MASKS.substring("shop")] });
    await write(
      subject.table,
      ["eu-1", "eu-2", "us-1"].map((shop, id) => ({ id, shop })),
    );
    await subject.turnOn(engine, context);
    const drop = () => library("dropPartition", subject.table, { spec: { shop: "eu-1" } });
    const { rows, kept } = await refreshed(subject, await subject.check(), [keyOf("eu-1")], drop);
    expect(rows.map(({ id, shop }) => `${id} ${shop}`).sort()).toEqual(["1 eu", "2 us"]);
    expect(kept).toBe(1);
  });

  test("partitions of each type are told from their nearest neighbours", async (context) => {
    const keys = PARTITION_TYPES.slice(1).map((column, at) => ({ name: `p${at}`, ...column }));
    const partitionKeys = keys.map(({ name }) => name);
    const subject = await Subject.create(await catalog(), { fields: [...FIELDS, ...keys], partitionKeys });
    const base = { id: 0, region: "eu", ...Object.fromEntries(keys.map(({ name, values }) => [name, values[0]])) };
    const rows = keys.flatMap(({ name, values }) => [...values.slice(1), null].map((to) => ({ ...base, [name]: to })));
    await subject.setRules("user", { filter: NOT_RESTRICTED });
    await write(subject.table, [base, ...rows]);
    await subject.turnOn(engine, context);

    const changed = rows.filter((_, at) => at % 2 === 0);
    const touched = changed.map((row) => keyOf(...partitionKeys.map((name) => row[name])));
    const { kept } = await refreshed(subject, await subject.check(), touched, () => write(subject.table, changed));
    expect(kept).toBe(1 + rows.length - changed.length);
  });
});
