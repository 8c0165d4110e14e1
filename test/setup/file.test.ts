import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { setupYaml } from "../../src/client/setup/export.ts";
import { readSetup } from "../../src/client/setup/file.ts";
import { variableNamer } from "../../src/client/setup/secrets.ts";
import { packageFile } from "../../src/runtime/package-files.ts";
import { faultsOf } from "./support.ts";

const faults = (text) => faultsOf(() => readSetup(text));

const NAMES = [
  "007",
  "no",
  "1e3",
  "null",
  "~",
  "true",
  "0x1F",
  "22:00",
  "<<",
  "__proto__",
  "a: b",
  "#1",
  "x, y",
  "订单",
  "shop ",
];

test("a name is text, whatever YAML would take it for", () => {
  const { setup } = readSetup(
    "users:\n  007:\n  no: {}\n  1e3: {}\n  null: {}\nroles:\n  r: { members: [007, no, 1e3, null] }",
  );
  expect(Object.keys(setup.users)).toEqual(["007", "no", "1e3", "null"]);
  expect(setup.roles.r.members).toEqual(["007", "no", "1e3", "null"]);
});

test("an option keeps its spelling, and a setting gets its type", () => {
  const { setup } = readSetup(
    "catalogs:\n  c:\n    protected: true\n    defaultTableOptions: { a: 1.10, b: 010, c: True }\n    maintenance: { tasks: [], maxJobs: 4 }",
  );
  expect(setup.catalogs.c).toEqual({
    protected: true,
    defaultTableOptions: { a: "1.10", b: "010", c: "True" },
    maintenance: { tasks: [], maxJobs: 4 },
  });
});

test("an export reads back as it was, here and in other tools, and holds no control character", () => {
  const description = "two\nlines \u001b[31m \u009b \u202e \u2028";
  const setup = {
    users: Object.fromEntries(NAMES.map((name) => [name, {}])),
    roles: { r: { members: NAMES } },
    catalogs: { c: { description, grants: NAMES.map((to) => ({ to, access: ["ALL"] })) } },
  };
  const text = setupYaml(setup, "http://catalog.test");
  for (const read of [readSetup(text).setup, parse(text), parse(text, { version: "1.1" })]) expect(read).toEqual(setup);
  expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e\u2028]/u);
});

test("a byte-order mark, CRLF, anchors and merge keys are read", () => {
  const text =
    "\ufeff---\r\n# A lone CR ends a line too\rroles:\r\n  a: &a\r\n    members: [x]\r\n  b: *a\r\n  c:\r\n    <<: *a\r\n    privileges: [AUDIT]\r\n";
  expect(readSetup(text).setup.roles).toEqual({
    a: { members: ["x"] },
    b: { members: ["x"] },
    c: { members: ["x"], privileges: ["AUDIT"] },
  });
});

const BOMB = `a0: &a0 [x, x]\n${Array.from({ length: 40 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`).join("\n")}`;

test.each([
  ["", "1: The file is empty."],
  ["# only a comment\n", "1: The file is empty."],
  ["{}", "1: The file is empty."],
  ["- users", "1: The file must be a mapping"],
  ["roles: {}\nusers:\n", "2: users must be a mapping of keys to values, or {} for none."],
  ["users: {}\n---\nroles: {}", "2: A second document begins here."],
  ["users:\n\tada: {}", "2: This line is indented with a tab."],
  ["users:\n  ada: {}\n  bob: {}\n  ada: {}", "4: The key ada is given twice, first on line 2."],
  ["users: {}\nrolse: {}", "2: The key rolse is unknown. Did you mean roles?"],
  ["roles:\n  r:\n    people: [a]", "3: The key people is unknown. Use members, privileges."],
  ["roles:\n  r:\n    members: ada", "3: members must be a list"],
  ["users:\n  ada:\n    disabled: yes", "3: disabled must be true or false."],
  ["catalogs:\n  c:\n    trashRetention: 7", "3: trashRetention must be a whole number and a unit"],
  ["catalogs:\n  c:\n    trashRetention:", "3: trashRetention must be a whole number and a unit"],
  [
    "catalogs:\n  c:\n    grants:\n      - { to: a, access: [ALL] }\n      - { to: a, access: [READ] }",
    "5: access takes only ALL, DESCRIBE",
  ],
  ["catalogs:\n  c:\n    grants:\n      - access: [ALL]", "4: An entry of grants needs the key to."],
  ["catalogs:\n  c:\n    storage: { type: gcs }", "3: type takes only s3, minio"],
  ["users:\n  ada: *other", "2: This alias has no anchor above it."],
  ["users: &self\n  ada: *self", "1: With its aliases written out"],
  [BOMB, "1: With its aliases written out"],
])("fault %#: %j", async (text, fault) => {
  expect(await faults(text)).toEqual([expect.stringContaining(fault)]);
});

test.each([
  "token: hunter2",
  "token: { env: hunter2 }",
  "token: { hunter2 }",
  "token: [hunter2]",
  "token: *hunter2",
  "token: !hunter2",
  "token: |hunter2",
  'token: "\\hunter2"',
  "token: @hunter2",
  "token: hunter2: x",
  "token:hunter2: x",
  "maxJobs: hunter2",
])("a secret in %j is refused on its line, and not repeated", async (line) => {
  const found = await faults(`engines:\n  e:\n    kind: flink\n    url: u\n    catalogUri: u\n    ${line}\n`);
  expect(found).toEqual([expect.stringMatching(/^6: /)]);
  expect(found.join()).not.toContain("hunter2");
});

test("two secrets never share a variable", () => {
  const secret = variableNamer();
  expect(["a-b", "a_b", "A_B"].map((name) => secret("ENGINE", name).env)).toEqual([
    "ENGINE_A_B",
    "ENGINE_A_B_2",
    "ENGINE_A_B_3",
  ]);
});

test("the published schema takes the manual's example, and refuses an unknown key and a literal secret", () => {
  const schema = JSON.parse(readFileSync(packageFile("contracts/setup.schema.json"), "utf8"));
  const fits = new Ajv({ allowUnionTypes: true }).compile(schema);
  const [, example] = /```yaml\n(.*?)```/s.exec(readFileSync(packageFile("docs/how-to/configuration.md"), "utf8"));
  expect(fits(parse(example))).toBe(true);
  expect(readSetup(example).setup).toHaveProperty("catalogs");
  expect(fits({ user: {} })).toBe(false);
  expect(fits({ webhooks: { w: { url: "u", secret: "hunter2" } } })).toBe(false);
});
