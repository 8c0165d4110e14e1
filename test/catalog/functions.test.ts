import { describe, expect, it } from "vitest";
import { userWith } from "../support/catalogs.ts";
import { useServer } from "../support/server.ts";
import { FIELDS, newDatabase } from "../support/tables.ts";

const server = useServer();
const SQL = { type: "sql", definition: "x * 2" };
const LAMBDA = { type: "lambda", definition: "(Double x) -> x * 2", language: "java" };
const JAR = { type: "file", fileResources: [{ resourceType: "jar", uri: "/f.jar" }], language: "java", className: "F" };
const changes = (...list) => ({ body: { changes: list } });

async function newFunction(more = {}, db = undefined, name = "f") {
  const database = db ?? (await newDatabase(server.admin));
  await database.call("createFunction", { body: { name, ...more } });
  return database.at({ function: name });
}

describe("a function", () => {
  it("comes back as it was given", async () => {
    const definitions = { flink: JAR, spark: LAMBDA, trino: SQL };
    const given = {
      inputParams: FIELDS,
      returnParams: [],
      deterministic: true,
      definitions,
      comment: "c",
      options: { a: "1" },
    };
    const fn = await newFunction(given, undefined, "pkg.f-1");
    expect(await fn.call("getFunction")).toMatchObject({ ...given, name: "pkg.f-1", owner: "admin" });
  });

  it("keeps undeclared parameters null, and answers objects where Java needs them", async () => {
    const fn = await newFunction({ inputParams: null, definitions: null, options: null });
    const { inputParams, returnParams, deterministic, definitions, options } = await fn.call("getFunction");
    expect([inputParams, returnParams, deterministic, definitions, options]).toEqual([null, null, false, {}, {}]);
  });

  it.each(["a b", "123", "f$x", "é"])("cannot be named %j, and is not found by that name", async (name) => {
    const db = await newDatabase(server.admin);
    expect((await db.fail("createFunction", { body: { name } })).code).toBe(400);
    expect(await db.fail("getFunction", { path: { function: name } })).toMatchObject({
      code: 404,
      resourceType: "FUNCTION",
    });
  });

  it("holds its name until it is dropped", async () => {
    const fn = await newFunction();
    expect(await fn.fail("createFunction", { body: { name: "f" } })).toMatchObject({
      code: 409,
      resourceType: "FUNCTION",
    });
    await fn.call("dropFunction");
    expect((await fn.fail("dropFunction")).code).toBe(404);
    expect(await fn.fail("alterFunction", changes())).toMatchObject({ code: 404, resourceType: "FUNCTION" });
    await newFunction({}, fn);
  });

  it("takes changes to its definitions, options and comment", async () => {
    const fn = await newFunction({ inputParams: FIELDS, definitions: { flink: JAR, trino: SQL }, options: { a: "1" } });
    await fn.call(
      "alterFunction",
      changes(
        { action: "addDefinition", name: "spark", definition: SQL },
        { action: "updateDefinition", name: "spark", definition: LAMBDA },
        { action: "dropDefinition", name: "trino" },
        { action: "removeOption", key: "a" },
        { action: "setOption", key: "b", value: "2" },
        { action: "updateComment", comment: "new" },
      ),
    );
    const { inputParams, definitions, options, comment } = await fn.call("getFunction");
    expect([inputParams, definitions, options, comment]).toEqual([
      FIELDS,
      { flink: JAR, spark: LAMBDA },
      { b: "2" },
      "new",
    ]);
  });

  it("belongs to its creator, who gains nothing on others", async () => {
    const other = await newFunction();
    const user = await userWith(other, {
      resource: { type: "DATABASE", database: other.path.database },
      access: "CREATEFUNCTION",
    });
    const own = await newFunction({}, user, "own");
    expect((await user.call("listFunctions")).functions).toEqual(["own"]);
    for (const operation of ["getFunction", "dropFunction"]) expect((await user.fail(operation)).code).toBe(403);
    await own.call("dropFunction");
  });
});
