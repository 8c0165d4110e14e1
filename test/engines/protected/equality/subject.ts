import { expect, type TestContext } from "vitest";
import { parseJson, stringifyJson } from "../../../../src/paimon/json.ts";
import type { Api } from "../../../support/api.ts";
import { newDatabase } from "../../../support/tables.ts";
import { newRole, newUser, trustedToken } from "../../../support/users.ts";
import { filesByPartition, read } from "../library.ts";
import { admin, currentCopies, turnCopiesOn } from "../scene.ts";
import { numbered } from "./columns.ts";
import { PLANTED, passes, replaceRules, rules, shown } from "./rules.ts";

const sorted = (rows) => rows.map(stringifyJson).sort();
const withoutNullability = ({ name, type }) => [name, stringifyJson(type).replaceAll(/ NOT NULL|"id":\d+,/g, "")];

async function headOf(caller: Api) {
  return Number((await caller.call("getLatestSnapshot")).snapshot.snapshot.id);
}

/** A table, and one reader, who has an ordinary token and a trusted one, and may be put in a role. */
export class Subject {
  rules = { user: rules(), role: rules() };
  isMember = false;

  static async create(catalog: Api, { fields, partitionKeys = [], primaryKeys = [], options = {} }) {
    const table = (await newDatabase(catalog)).at({ table: "t" });
    const { database } = table.path;
    const layout = { partitionKeys, primaryKeys, options: { ...options, "query-auth.enabled": "true" } };
    const schema = { fields: numbered(fields), ...layout };
    await table.call("createTable", { body: { identifier: { database, object: "t" }, schema } });
    const [user, role] = [await newUser({ admin }), await newRole({ admin })];
    const resource = { type: "TABLE", database, table: "t" };
    await table.call("grantPermission", { body: { resource, access: "SELECT", principal: user.principal } });
    const [reader, trusted] = [table.as(user.token), table.as(await trustedToken({ admin }, user))];
    return Object.assign(new Subject(), { table, partitionKeys, holders: { user, role }, reader, trusted });
  }

  get held() {
    return this.isMember ? [this.rules.user, this.rules.role] : [this.rules.user];
  }

  async setRules(holder: "user" | "role", given) {
    await replaceRules(this.table, this.holders[holder].principal, this.rules[holder], rules(given));
    this.rules[holder] = rules(given);
  }

  async toggleMembership() {
    const path = { name: this.holders.role.name, user: this.holders.user.name };
    await admin.call(this.isMember ? "removeRoleMember" : "addRoleMember", { path });
    this.isMember = !this.isMember;
  }

  /** Until the test ends. Every change of rules has the server look again at each table that has copies. */
  turnOn(engine: string, { onTestFinished }: TestContext) {
    onTestFinished(() => this.table.call("deleteProtectedCopies"));
    return turnCopiesOn(this.table, engine);
  }

  /** What the rules leave of the table. */
  async expected() {
    const { fields, rows } = await read(this.table);
    return {
      fields: fields.filter(({ name }) => !this.held.some(({ hidden }) => hidden.includes(name))),
      rows: rows.filter((row) => passes(row, this.held)).map((row) => shown(row, this.held)),
    };
  }

  /** The key of the copy's partition that takes the rows of the table's partition with this key. */
  partitionOfCopy(key: string) {
    const values = parseJson(key, "A partition");
    const partition = Object.fromEntries(this.partitionKeys.map((name, at) => [name, values[at]]));
    return stringifyJson(Object.values(shown(partition, this.held)));
  }

  /** Waits for the refresh. The copy must then equal both the trusted reader's rows and those that the rules mean. */
  async check(known = undefined) {
    const expected = known ?? (await this.expected());
    await currentCopies(this.table);
    const copy = await read(this.reader);
    const names = expected.fields.map(({ name }) => name);
    expect(copy.fields.map(withoutNullability), "columns").toEqual(expected.fields.map(withoutNullability));
    expect(sorted(copy.rows), "a trusted reader's rows").toEqual(sorted((await read(this.trusted, names)).rows));
    expect(sorted(copy.rows), "what the rules mean").toEqual(sorted(expected.rows));
    expect(stringifyJson(copy.rows)).not.toContain(PLANTED);

    const [{ path }, source] = [await this.reader.call("getTable"), await this.table.call("getTable")];
    expect(path).not.toContain(source.path);
    const files = await filesByPartition(this.reader);
    const keys = this.partitionKeys.filter((name) => names.includes(name));
    const partitions = new Set(copy.rows.map((row) => stringifyJson(keys.map((name) => row[name]))));
    expect([...files.keys()].sort(), "partitions with files").toEqual([...partitions].sort());
    return { rows: copy.rows, path, files, head: await headOf(this.reader), sourceHead: await headOf(this.table) };
  }

  /**
   * Between two checks, only the partitions that changed were rewritten, and no commit became several snapshots.
   * @param touched The keys of the table's partitions whose files changed.
   * @returns How many partitions kept their files.
   */
  expectIncremental(before, after, touched: Iterable<string>) {
    expect(after.path).toBe(before.path);
    expect(after.head - before.head, "new snapshots").toBeLessThanOrEqual(after.sourceHead - before.sourceHead);
    const rewritten = new Set([...touched].map((key) => this.partitionOfCopy(key)));
    const kept = [...before.files].filter(([key]) => !rewritten.has(key));
    expect(
      kept.map(([key]) => [key, after.files.get(key)]),
      "files of untouched partitions",
    ).toEqual(kept);
    return kept.length;
  }
}
