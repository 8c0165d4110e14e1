import { describe, expect, test } from "vitest";
import { write } from "../library.ts";
import { currentCopies, ENGINES } from "../scene.ts";
import { catalog } from "./catalog.ts";
import { namesFor, typesFor } from "./columns.ts";
import { MASKS, NOT_RESTRICTED } from "./rules.ts";
import { Subject } from "./subject.ts";

const REGION = { name: "region", type: "STRING" };

describe.concurrent.each(ENGINES)("%s", (engine) => {
  test("every type keeps its values, under any name", async (context) => {
    const columns = typesFor(engine).map((column, at) => ({ name: namesFor(engine)[at] ?? `c${at}`, ...column }));
    const subject = await Subject.create(await catalog(), { fields: [REGION, ...columns] });
    const rowAt = (at) => Object.fromEntries(columns.map(({ name, values }) => [name, values[at]]));
    await subject.setRules("user", { filter: NOT_RESTRICTED });
    await write(
      subject.table,
      [0, 1, 2, 3, 4].map((at) => ({ region: "eu", ...rowAt(at) })),
    );
    await subject.turnOn(engine, context);
    expect((await subject.check()).rows).toHaveLength(5);
  });

  test("a null stays null in a column that has a default", async (context) => {
    const fields = [REGION, { name: "masked", type: "STRING", defaultValue: "'none'" }, { name: "later", type: "INT" }];
    const subject = await Subject.create(await catalog(), { fields });
    await subject.setRules("user", { masks: [MASKS.null("masked")] });
    await write(subject.table, [{ region: "eu", masked: "a" }]);
    const changes = [{ action: "updateColumnDefaultValue", fieldNames: ["later"], newDefaultValue: "7" }];
    await subject.table.call("alterTable", { body: { changes } });
    await subject.turnOn(engine, context);
    expect((await subject.check()).rows).toEqual([{ region: "eu", masked: null, later: null }]);
  });
});

test.concurrent.for([
  ["at", "TIMESTAMP(9)", 1],
  ["back`tick", "INT", 1],
  ["bag", { type: "MULTISET", element: "STRING NOT NULL" }, [["a", 2]]],
])("Spark is not given the column %s, which it would change or fail on", async ([name, type, value], context) => {
  const subject = await Subject.create(await catalog(), { fields: [REGION, { name, type }] });
  await subject.setRules("user", { filter: NOT_RESTRICTED });
  await write(subject.table, [{ region: "eu", [name]: value }]);
  await subject.turnOn("spark", context);
  await expect(currentCopies(subject.table)).rejects.toThrow("Have Flink make the copies");
  expect((await subject.reader.fail("getTableToken")).status).toBe(503);
});
