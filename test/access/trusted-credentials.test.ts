import { beforeAll, describe, expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { uniqueName } from "../support/tables.ts";
import { newUser } from "../support/users.ts";
import { KINDS } from "./credentials.ts";
import { grant, statusOf } from "./grants.ts";
import { guardedTable } from "./guarded-table.ts";

const server = useServer();
const other = { url: "" };
beforeAll(async () => void Object.assign(other, await server.replica()));

const isTrusted = async (client) => (await client.call("getCaller")).trusted;

describe.each(KINDS)("$kind", ({ kind, issue, list }) => {
  const mark = (client, { path }, trusted) => client.call(`alter${kind}`, { path, body: { trusted } });

  test("a mark, and its withdrawal, decide on every replica's next request whether a narrowed reader gets keys", async () => {
    const { table, reader, filter } = await guardedTable(server);
    await grant(table, "TABLE", "SELECT", reader);
    await filter();
    const [marked, sibling] = [await issue(reader.api, reader.name), await issue(reader.api, reader.name)];
    const keysFor = ({ at }) =>
      Promise.all([server, other].map((replica) => statusOf(at(replica).call("getTableToken", { path: table.path }))));

    expect(await keysFor(marked)).toEqual([403, 403]);
    expect(await mark(server.admin, marked, true)).toMatchObject({ trusted: true });
    expect([await keysFor(marked), await keysFor(sibling)].flat()).toEqual([200, 200, 403, 403]);
    expect((await list(reader.api, reader.name)).filter(({ trusted }) => trusted)).toHaveLength(1);
    await mark(server.admin, marked, false);
    expect(await keysFor(marked)).toEqual([403, 403]);

    const query = { operation: `alter${kind}`, resource: reader.name, order: "asc" };
    const { entries } = await server.admin.call("listAuditEntries", { query });
    expect(entries.map(({ detail }) => detail)).toEqual([true, false].map((trusted) => ({ id: marked.id, trusted })));
  });

  test("a user can neither issue nor mark a trusted one of their own", async () => {
    const user = await newUser(server);
    const own = await issue(user.api, user.name);
    expect(await statusOf(issue(user.api, user.name, { trusted: true }))).toBe(403);
    expect(await statusOf(mark(user.api, own, true))).toBe(403);
    expect(await isTrusted(own.at(server))).toBe(false);
  });

  test.each(["a user's", "an administrator's"])(
    "%s trusted one issues and marks nothing, but can be revoked",
    async (whose) => {
      const { name } = await newUser(server);
      if (whose !== "a user's") await server.admin.call("addRoleMember", { path: { name: "admin", user: name } });
      const held = await issue(server.admin, name, { trusted: true });
      const client = held.at(server);
      expect(await isTrusted(client)).toBe(true);

      for (const operation of ["createToken", "createAccessKey"]) {
        for (const body of [{}, { trusted: true }]) {
          expect(await statusOf(client.call(operation, { path: { name }, body }))).toBe(403);
        }
      }
      expect(await statusOf(mark(client, await issue(server.admin, name), true))).toBe(403);
      expect(await statusOf(mark(client, held, false))).toBe(403);
      await client.call(`revoke${kind}`, { path: held.path });
      expect(await statusOf(client.call("getCaller"))).toBe(401);
    },
  );

  test("an id that is unknown, or another user's, is 404 and marks nothing", async () => {
    const [owner, stranger] = [await newUser(server), await newUser(server)];
    const held = await issue(server.admin, owner.name);
    const nonsense = { name: owner.name, tokenId: "' or true --", accessKeyId: "' or true --" };
    for (const path of [
      { ...held.path, name: stranger.name },
      { ...held.path, name: uniqueName("nobody") },
      nonsense,
    ]) {
      expect(await statusOf(mark(server.admin, { path }, true))).toBe(404);
    }
    expect(await isTrusted(held.at(server))).toBe(false);
  });
});
