import { expect, it } from "vitest";
import { call, leaf, ref } from "../paimon/predicate/nodes.ts";
import { useServer } from "../support/server.ts";
import { grant, revoke, statusOf } from "./grants.ts";
import { guardedTable } from "./guarded-table.ts";

const server = useServer();
const refusal = (status, message) => ({ status, message: expect.stringContaining(message) });

async function ruledTable() {
  const guarded = await guardedTable(server);
  const { table, reader } = guarded;
  await grant(table, "TABLE", "SELECT", reader);
  const replace = (body) => table.call("replacePolicy", { body: { principal: reader.principal, ...body } });
  return {
    ...guarded,
    refilter: (predicate, replaces = undefined) =>
      replace({ rowFilter: { predicate: JSON.stringify(predicate) }, replaces }),
    remask: (onColumn, transform) => replace({ columnMask: { onColumn, transform: JSON.stringify(transform) } }),
    days: async () => (await guarded.auth()).filter?.flatMap((json) => JSON.parse(json).literals),
    async details(operation) {
      const { entries } = await server.admin.call("listAuditEntries", { query: { operation } });
      const name = `${table.path.database}.${table.path.table}`;
      return entries.filter(({ resourceName }) => resourceName === name).map(({ detail }) => detail);
    },
  };
}

it("gives every read a filter and a mask while both are being replaced", async () => {
  const { auth, filter, mask, refilter, remask, days } = await ruledTable();
  await filter();
  await mask("ssn");
  const replies = [];
  let replacing = true;
  const readers = [1, 2, 3].map(async () => {
    while (replacing) replies.push(await auth());
  });
  try {
    for (let round = 0; round < 8; round++) {
      await refilter(leaf("dt", "EQUAL", `day ${round}`));
      await remask("ssn", call("CONCAT", `mask ${round}`));
    }
  } finally {
    replacing = false;
    await Promise.all(readers);
  }
  expect(replies.filter((reply) => reply.filter?.length !== 1 || !reply.columnMasking?.ssn)).toEqual([]);
  expect(new Set(replies.map((reply) => reply.filter[0])).size).toBeGreaterThan(1);
  expect([await days(), (await auth()).columnMasking.ssn]).toEqual([["day 7"], expect.stringContaining("mask 7")]);
});

it("lets one of two editors of the same rule win, and tells the other", async () => {
  const { table, filter, refilter, days } = await ruledTable();
  await filter();
  const [{ rowFilter }] = (await table.call("listPolicies")).policies;
  const edits = ["a", "b"];
  const statuses = await Promise.all(
    edits.map((day) => statusOf(refilter(leaf("dt", "EQUAL", day), rowFilter.predicate))),
  );
  expect(statuses.toSorted()).toEqual([200, 409]);
  expect(await days()).toEqual([edits[statuses.indexOf(200)]]);
});

it("keeps the old rule when the new one is refused", async () => {
  const { auth, filter, mask, refilter, remask } = await ruledTable();
  await filter();
  for (const column of ["ssn", "name"]) await mask(column);
  const before = await auth();
  expect(await statusOf(refilter(leaf("nowhere", "EQUAL", "a")))).toBe(400);
  await expect(remask("name", call("UPPER", ref("ssn")))).rejects.toMatchObject(refusal(400, "would expose"));
  expect(await auth()).toEqual(before);
});

it("replaces only what is there, and points a second create to replacing", async () => {
  const { filter, mask, refilter, remask } = await ruledTable();
  await expect(refilter(leaf("id", "IS_NULL"))).rejects.toMatchObject(refusal(404, "Add it instead"));
  await filter();
  await mask("ssn");
  expect(await statusOf(remask("name", { name: "NULL" }))).toBe(404);
  await expect(filter()).rejects.toMatchObject(refusal(409, "policies filter --replace"));
  await expect(mask("ssn")).rejects.toMatchObject(refusal(409, "policies mask --replace"));
});

it("records in the audit log whose rule it was, and what it replaced, in bounded text", async () => {
  const { table, reader, filter, mask, refilter, details } = await ruledTable();
  const { principal } = reader;
  await filter();
  await refilter(leaf("dt", "EQUAL", "x".repeat(5_000)));
  await mask("ssn");
  await table.call("dropPolicy", { body: { type: "COLUMN_MASKING", principal, column: "ssn" } });
  expect(await details("createPolicy")).toMatchObject([
    { principal, rule: "dt = '2030'" },
    { principal, column: "ssn", rule: "NULL" },
  ]);
  expect(await details("replacePolicy")).toMatchObject([
    { principal, rule: `dt = '${"x".repeat(493)}…`, replaced: "dt = '2030'" },
  ]);
  expect(await details("dropPolicy")).toMatchObject([{ principal, column: "ssn", dropped: "NULL" }]);
});

it("records the columns and the expiry that a grant replaced, and that a revoke ended", async () => {
  const { table, reader, limit, details } = await ruledTable();
  const expireTime = "2999-01-01T00:00:00Z";
  await limit({ excludedColumnNames: ["ssn"] }, reader, { expireTime });
  await limit({ columnNames: ["id"] });
  await revoke(table, "COLUMN", "SELECT", reader);
  const key = { principal: reader.principal, access: "SELECT" };
  const columns = { excludes: false, count: 1, names: ["id"] };
  const replaced = { expireTime, columns: { excludes: true, count: 1, names: ["ssn"] } };
  expect(await details("grantPermission")).toEqual([key, { ...key, ...replaced }, { ...key, columns, replaced }]);
  expect(await details("revokePermission")).toEqual([{ ...key, revoked: { columns } }]);
});
