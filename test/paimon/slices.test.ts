import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { parseFilter } from "../../src/api/dlf/filter.ts";
import { likePatterns } from "../../src/api/dlf/wire-format.ts";
import { vectorOf } from "../../src/catalog/search/grams.ts";
import { checkingYaml } from "../../src/catalog/semantic-views/yaml.ts";
import { parsingJson } from "../../src/paimon/json.ts";
import { LIMITS } from "../../src/paimon/limits.ts";
import { bindPredicate, partitionFilter } from "../../src/paimon/predicate/index.ts";
import { sieve } from "../../src/paimon/predicate/sieve.ts";
import { alterSchema } from "../../src/paimon/schema/alter.ts";
import { newSchema } from "../../src/paimon/schema/create.ts";
import { parseSchemaFile, serializeSchema } from "../../src/paimon/schema/table-schema.ts";
import { atOnce, inSlices } from "../../src/paimon/slices.ts";
import { partitionedBy, SEEDED, unlessRefused } from "./format-fixtures.ts";
import { compound, leaf } from "./predicate/nodes.ts";
import { create, ENV } from "./schema/tables.ts";

const times = (length, make) => Array.from({ length }, (_, number) => make(number));
const columns = (count) => times(count, (id) => ({ id, name: `c${id}`, type: "INT" }));
const keyed = partitionedBy({ p: "STRING" }, {});
const LONG_VALUE = "a".repeat(2_000);

/** How often another task got its turn. */
async function pausesIn(work) {
  let pauses = 0;
  await inSlices({ defer: (task) => void (++pauses && queueMicrotask(task)) }, work);
  return pauses;
}

describe("long work lets other tasks run, and short work never waits", () => {
  it.each([
    ["JSON", 100_000, (size) => parsingJson(`[${"9007199254740993,".repeat(size)}0]`, "It")],
    ["YAML", 5_000, (size) => checkingYaml("- a: b\n".repeat(size))],
    ["a new table", 10_000, (size) => newSchema({ fields: columns(size) }, ENV)],
    [
      "an alter",
      20_000,
      (size) => {
        const changes = times(size, () => ({ action: "updateComment", comment: "" }));
        return alterSchema(create({ a: "INT" }), changes, { now: 0, hasSnapshots: false, branches: [] });
      },
    ],
    [
      "one partition's filter",
      100,
      (size) => {
        const filter = compound("OR", ...times(size, () => leaf("p", "LIKE", "%a_b%")));
        return atOnce(partitionFilter(JSON.stringify(filter), keyed))({ p: LONG_VALUE });
      },
    ],
    [
      "one partition's DLF filter",
      100,
      (size) =>
        parseFilter(times(size, () => "p like '%a_b%'").join(" or "), [{ id: 0, name: "p", type: "STRING" }])([
          LONG_VALUE,
        ]),
    ],
    [
      "a search entry",
      300_000,
      (size) => vectorOf({ object_id: "", name: "t", columns: "", labels: "", comments: "a".repeat(size) }, "c"),
    ],
  ])("%s", async (_name, size, workOf) => {
    expect(await pausesIn(workOf(2))).toBe(0);
    expect(await pausesIn(workOf(size))).toBeGreaterThanOrEqual(10);
  });
});

describe("a page of filtered rows", () => {
  const evens = (cost) =>
    function* (row) {
      yield cost;
      return row % 2 === 0;
    };

  it("ends when it is full, over several batches", () => {
    const sift = sieve(evens(1), 3);
    expect(atOnce(sift([0, 1, 2]))).toEqual({ kept: [0, 2] });
    expect(atOnce(sift([3, 4, 5, 6]))).toEqual({ kept: [4], stoppedAt: 4 });
  });

  it("ends early under a costly filter, but never before its first row", () => {
    expect(atOnce(sieve(evens(200_000), 9)([0, 1, 2, 3, 4]))).toEqual({ kept: [0, 2], stoppedAt: 2 });
    expect(atOnce(sieve(evens(1e9), 9)([1, 2]))).toEqual({ kept: [], stoppedAt: 1 });
  });
});

it.each([
  ["keys", (size) => times(size, (at) => `k${at}: 1\n`).join("")],
  [
    "lists",
    (size) =>
      times(3, (list) => `l${list}:\n${times(size, (at) => `  - name: d${at}\n    expr: c\n`).join("")}`).join(""),
  ],
  ["pairs in brackets", (size) => `[${times(size, (at) => `k${at}: 1`)}]`],
])("takes YAML of many %s, wherever its pieces end", (_, textOf) => {
  for (let size = 1; size < 1_500; size += 37) expect(() => atOnce(checkingYaml(textOf(size)))).not.toThrow();
});

it("judges YAML in pieces as the library judges it whole", () => {
  // Longer than a key may be.
  const long = "w".repeat(1_100);
  const flow = fc
    .array(fc.constantFrom(long, "a", "b: c", "&x d", "*x", "[e, f]", "{g: h}", "", "# i\n   ", '"j', "k l"), {
      maxLength: 4,
    })
    .map((items) => items.join(", "));
  const value = fc.oneof(
    fc.constantFrom(long, "", "v", "&x v", "*x", "!e!t v", "|", "# note"),
    flow.map((items) => `[${items}]`),
    flow.map((items) => `{${items}}`),
  );
  const line = fc.tuple(
    fc.constantFrom("", "", " ", "  "),
    fc.constantFrom("- ", "a: ", "b: ", "c: ", `${long}: `, ""),
    value,
  );
  const head = fc.constantFrom("", "%TAG !e! tag:e,2000:\n---\n");
  const isValid = (check) => unlessRefused(() => [check()]) !== undefined;
  function libraryReads(text) {
    try {
      return [parse(text, { schema: "failsafe", logLevel: "error", maxAliasCount: -1, mapAsMap: true })].length > 0;
    } catch {
      return false;
    }
  }
  fc.assert(
    fc.property(head, fc.array(line, { maxLength: 4 }), fc.nat(8), (start, lines, tokensInPiece) => {
      const text = start + lines.map((parts) => `${parts.join("")}\n`).join("");
      expect(isValid(() => atOnce(checkingYaml(text, tokensInPiece)))).toBe(libraryReads(text));
    }),
    { ...SEEDED, numRuns: 1_000 },
  );
});

describe("limits", () => {
  const list = { type: "ARRAY", element: "STRING" };
  it.each([
    [
      "items in YAML's brackets",
      LIMITS.yamlValueParts,
      (count) => atOnce(checkingYaml(`[${times(count, () => "a")}]`)),
    ],
    [
      "lines of a YAML value",
      LIMITS.yamlValueParts,
      (count) => atOnce(checkingYaml(times(count, () => "a").join("\n"))),
    ],
    ["YAML directives", LIMITS.yamlDirectives, (count) => atOnce(checkingYaml(`${"%A\n".repeat(count)}---\na`))],
    [
      "alternatives in a DLF pattern",
      LIMITS.patternAlternatives,
      (count) => likePatterns(times(count, String).join("|")),
    ],
    [
      "characters in the default of a nested type",
      LIMITS.nestedDefaultLength,
      (count) =>
        atOnce(newSchema({ fields: [{ name: "c", type: list, defaultValue: `[${"a".repeat(count - 2)}]` }] }, ENV)),
    ],
  ])("%s", (_name, limit, attempt) => {
    attempt(limit);
    expect(() => attempt(limit + 1)).toThrow(`limit of ${limit}`);
  });

  it("a rule may not repeat a large type without end", () => {
    const fields = [{ id: 0, name: "r", type: { type: "ROW", fields: columns(1_000) } }];
    const rule = JSON.stringify(compound("OR", ...times(100, () => leaf("r", "IS_NULL"))));
    expect(() => bindPredicate(rule, fields)).toThrow('too long with the type of "r"');
  });

  it("a large schema file is not indented, and reads back the same", () => {
    const schema = atOnce(newSchema({ fields: columns(8_000) }, ENV));
    expect(serializeSchema(schema)).not.toContain("\n");
    expect(parseSchemaFile(serializeSchema(schema))).toEqual(schema);
  });
});
