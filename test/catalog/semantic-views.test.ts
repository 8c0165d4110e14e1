import { describe, expect, it } from "vitest";
import { checkYaml } from "../../src/catalog/semantic-views/yaml-queue.ts";
import { userWith } from "../support/catalogs.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { FIELDS, newDatabase } from "../support/tables.ts";

const server = useServer();
const MIB = 1024 * 1024;
const model = (content = "version: 1.1\n", format = "databricks-yaml") => ({
  body: { definition: { format, content } },
});
const place = async () => (await newDatabase(server.admin)).at({ semanticView: "m" });
const sqlView = ({ path: { database } }, object) => ({
  body: { identifier: { database, object }, schema: { fields: FIELDS, query: "SELECT 1" } },
});

describe("a semantic view", () => {
  it.each(["databricks-yaml", "snowflake-yaml", "ossie-yaml"])("keeps %s text byte for byte", async (format) => {
    const view = await place();
    const content = "\ufeff# 指标 😀\r\nbase: &b {n: 1.10}  \r\nuse: *b\r\nexpr: !sql |\r\n  a\t+ b\r\n\r\n";
    const expected = { name: "m", definition: { format, content } };
    expect(await view.call("upsertSemanticView", model(content, format))).toEqual(expected);
    expect(await view.call("getSemanticView")).toEqual(expected);
  });

  it("is replaced whole, listed in pages and dropped", async () => {
    const view = await place();
    await view.call("upsertSemanticView", model());
    await view.call("upsertSemanticView", model("name: b", "ossie-yaml"));
    await view.call("upsertSemanticView", { ...model(), path: { semanticView: "n/ +" } });
    expect((await view.call("getSemanticView")).definition).toEqual({ format: "ossie-yaml", content: "name: b" });
    expect(await view.call("listSemanticViews", { query: { maxResults: 1 } })).toEqual({
      semanticViews: ["m"],
      nextPageToken: "m",
    });
    expect(await view.call("listSemanticViews", { query: { pageToken: "m" } })).toEqual({ semanticViews: ["n/ +"] });

    await view.call("dropSemanticView");
    for (const operation of ["getSemanticView", "dropSemanticView"]) {
      expect(await view.fail(operation)).toMatchObject({ code: 404, resourceType: "SEMANTIC_VIEW" });
    }
    expect((await view.at({ database: "absent" }).fail("upsertSemanticView", model())).code).toBe(404);
  });

  it("is checked after other long ones, even faulty ones, and at once if it is short", async () => {
    const services = { now: Date.now, defer: setImmediate };
    const list = (items) => "- a\n".repeat(items);
    const texts = { longest: list(40_000), faulty: `${list(10_000)}[`, long: list(10_000), short: list(5_000) };
    const ended = [];
    await Promise.all(
      Object.entries(texts).map(([name, text]) =>
        checkYaml({ services }, text).then(
          () => ended.push(name),
          ({ kind }) => ended.push(`${name}: ${kind}`),
        ),
      ),
    );
    expect(ended).toEqual(["short", "longest", "faulty: invalid", "long"]);
  });

  it("is refused once it has waited 20 seconds for other long ones", async () => {
    let time = 0;
    const services = { now: () => time, defer: setImmediate };
    const [first, second] = [1, 2].map(() => checkYaml({ services }, "- a\n".repeat(10_000)));
    await new Promise(setImmediate);
    time = 20_001;
    await expect(second).rejects.toMatchObject({ kind: "unavailable" });
    await expect(first).resolves.toBeUndefined();
  });

  it("is not stored if its client leaves while it waits for other long ones", async () => {
    const view = await place();
    const long = model("- a\n".repeat(10_000));
    const paused = [];
    let isPaused = false;
    const { url, services } = await server.replica({
      defer: (task) => void (isPaused ? paused.push(task) : setImmediate(task)),
    });
    isPaused = true;
    const ahead = checkYaml({ services }, long.body.definition.content);
    await expect.poll(() => paused.length).toBe(1);
    isPaused = false;

    const path = `/v1/${view.path.prefix}/databases/${view.path.database}/semantic-views/m`;
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
    const sent = { method: "POST", headers, body: JSON.stringify(long.body), signal: AbortSignal.timeout(2_000) };
    await expect(fetch(url + path, sent)).rejects.toMatchObject({ name: "TimeoutError" });
    await fetch(`${url}/health/live`);
    paused[0]();
    await ahead;
    await expect
      .poll(() => server.logs.findLast(({ operation }) => operation === "upsertSemanticView"), { timeout: 30_000 })
      .toMatchObject({ status: 408 });
    expect((await view.fail("getSemanticView")).code).toBe(404);
  });

  it("accepts every one of several first writes at once", async () => {
    const view = await place();
    const contents = ["a: 1", "a: 2", "a: 3", "a: 4"];
    await Promise.all(contents.map((content) => view.call("upsertSemanticView", model(content))));
    expect(contents).toContain((await view.call("getSemanticView")).definition.content);
  });

  it("shares names with SQL views, and nothing else", async () => {
    const view = await place();
    await view.call("upsertSemanticView", model());
    await view.call("createView", sqlView(view, "v"));
    expect((await view.fail("createView", sqlView(view, "m"))).code).toBe(409);
    const clash = view.at({ semanticView: "v", view: "m" });
    expect((await clash.fail("upsertSemanticView", model())).code).toBe(409);
    for (const operation of ["getSemanticView", "dropSemanticView", "getView", "dropView"]) {
      expect((await clash.fail(operation)).code).toBe(404);
    }
    expect((await view.call("listViews")).views).toEqual(["v"]);
    expect((await view.call("listSemanticViews")).semanticViews).toEqual(["m"]);
  });

  it.each([
    ["blank", " \n", /blank/],
    ["unclosed", "a: 1\nb: [1, 2", /line 2/],
    ["badly indented", "a:\n  - 1\n b: 2", /not valid YAML/],
    ["a stray bracket", "]", /not valid YAML/],
    ["repeating a key", "a: 1\nb: 2\n'a': 3", /line 3: A key is repeated/],
    ["using an unknown alias", "a: *b\nb: &b 1", /no anchor/],
    ["broken in its second document", "a: 1\n---\nb: 'x", /line 3/],
    ["nested in brackets without end", "[".repeat(MIB), /256 levels/],
    ["nested in lists without end", "- ".repeat(MIB / 2), /256 levels/],
  ])("is kept as it was when the new text is %s", async (_name, content, message) => {
    const view = await place();
    await view.call("upsertSemanticView", model("a: 0"));
    const error = await view.fail("upsertSemanticView", model(content));
    expect(error.code).toBe(400);
    expect(error.message).toMatch(message);
    expect((await view.call("getSemanticView")).definition.content).toBe("a: 0");
  });

  it("refuses an unknown format, and more than 1 MiB of UTF-8", async () => {
    const view = await place();
    expect((await view.fail("upsertSemanticView", model("a: 1", "dbt"))).message).toContain("ossie-yaml");
    const full = `ab: ${"é".repeat(MIB / 2 - 2)}`;
    await view.call("upsertSemanticView", model(full));
    expect((await view.fail("upsertSemanticView", model(`${full}\n`))).status).toBe(413);
  });

  it("does not expand aliases", async () => {
    const levels = Array.from({ length: 60 }, (_, n) => `k${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
    const content = ["k0: &a0 x", ...levels].join("\n");
    expect((await (await place()).call("upsertSemanticView", model(content))).definition.content).toBe(content);
  });

  it("takes CREATEVIEW to make and ALTER to replace, and keeps its grants", async () => {
    const view = await place();
    await view.call("upsertSemanticView", model());
    const { database } = view.path;
    const creator = await userWith(view, { resource: { type: "DATABASE", database }, access: "CREATEVIEW" });
    const editor = await userWith(view, { resource: { type: "VIEW", database, view: "m" }, access: "ALTER" });
    const another = { ...model(), path: { semanticView: "n" } };
    expect((await creator.fail("upsertSemanticView", model())).code).toBe(403);
    expect((await creator.fail("getSemanticView")).code).toBe(403);
    expect((await editor.fail("upsertSemanticView", another)).code).toBe(403);
    await creator.call("upsertSemanticView", another);
    await editor.call("upsertSemanticView", model("a: 2"));
    expect((await editor.call("getSemanticView")).definition.content).toBe("a: 2");
    expect((await editor.fail("dropSemanticView")).code).toBe(403);
  });
});
