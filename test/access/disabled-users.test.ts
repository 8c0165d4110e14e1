import { expect, onTestFinished, test } from "vitest";
import { oidcSettings } from "../../src/access/oidc-settings.ts";
import { recoverAdministrator } from "../../src/catalog/identities/recovery.ts";
import { AUDIENCE, startProvider } from "../support/identity-provider.ts";
import { startServer, useServer } from "../support/server.ts";
import { newDatabase } from "../support/tables.ts";
import { newUser } from "../support/users.ts";
import { dlfClient, lasClient, newKeyedUser } from "../vendors/clients.ts";
import { KINDS } from "./credentials.ts";
import { grant, statusOf } from "./grants.ts";

const server = useServer();

const setDisabled = (api, name, disabled) => api.call("alterUser", { path: { name }, body: { disabled } });

test.each(KINDS)(
  "a disabled user's $kind is refused on every replica, and works as before once enabled",
  async ({ issue }) => {
    const [user, database, other] = [await newUser(server), await newDatabase(server.admin), await server.replica()];
    await grant(database, "DATABASE", "DESCRIBE", user);
    const { at } = await issue(server.admin, user.name);
    const read = (replica) => at(replica).call("getDatabase", { path: database.path });
    const onBoth = () => Promise.all([server, other].map((replica) => statusOf(read(replica))));

    expect(await onBoth()).toEqual([200, 200]);
    expect(await setDisabled(server.admin, user.name, true)).toMatchObject({ name: user.name, disabled: true });
    expect(await onBoth()).toEqual([401, 401]);
    await expect(read(other)).rejects.toThrow("the user is disabled");
    await setDisabled(server.admin, user.name, false);
    expect(await onBoth()).toEqual([200, 200]);
  },
);

test("the LAS and DLF APIs refuse a disabled user, and only the key's holder learns why", async () => {
  const { name, key } = await newKeyedUser(server);
  const outcomes = (withKey) =>
    Promise.all([lasClient, dlfClient].map((client) => client(server, withKey).refusal("ListCatalogs")));
  const guessed = { ...key, secretAccessKey: "wrong" };
  const forGuesser = await outcomes(guessed);

  expect(await outcomes(key)).toEqual(["succeeded", "succeeded"]);
  await setDisabled(server.admin, name, true);
  expect(await outcomes(key)).toEqual(["InvalidAccessKey", "InvalidAccessKeyId.NotFound"]);
  expect(await outcomes(guessed)).toEqual(forGuesser);
});

test("a disabled OIDC user's JWTs, old and new, are refused, and a drop does not let them back in", async () => {
  const provider = await startProvider(server.services.now);
  const oidc = oidcSettings({ oidcIssuer: provider.issuer, oidcAudience: AUDIENCE, oidcRoles: "ops=admin" });
  const { admin } = await server.replica({ oidc });
  const statusWith = (jwt) => statusOf(admin.as(jwt).call("getCaller"));
  const [old, fresh] = [await provider.sign(), await provider.sign({ groups: ["ops"] })];

  expect(await statusWith(old)).toBe(200);
  await setDisabled(server.admin, "oidc:ada", true);
  expect(await server.admin.fail("dropUser", { path: { name: "oidc:ada" } })).toMatchObject({
    status: 400,
    message: expect.stringContaining("would let them sign in again"),
  });
  expect([await statusWith(old), await statusWith(fresh)]).toEqual([401, 401]);
});

test("each change is in the audit log once, and so are the refusals", async () => {
  const { name, api } = await newUser(server);
  for (const disabled of [false, true, true]) await setDisabled(server.admin, name, disabled);
  await api.fail("getCaller");
  const { entries } = await server.admin.call("listAuditEntries", { query: { resource: name, order: "asc" } });
  expect(entries.slice(2)).toMatchObject([
    { operation: "alterUser", detail: { disabled: true } },
    { operation: "getCaller", outcome: "refused" },
  ]);
});

test("an enabled local administrator always remains, and recovery enables the user admin", async () => {
  const own = await startServer();
  onTestFinished(own.close);
  await own.admin.call("createUser", { body: { name: "oidc:boss" } });
  await own.admin.call("addRoleMember", { path: { name: "admin", user: "oidc:boss" } });
  await expect(setDisabled(own.admin, "admin", true)).rejects.toThrow("last administrator");

  const { name, api } = await newUser(own);
  await own.admin.call("addRoleMember", { path: { name: "admin", user: name } });
  await setDisabled(api, "admin", true);
  expect(await own.admin.fail("getCaller")).toMatchObject({
    status: 401,
    message: expect.stringContaining("lakeward recover"),
  });
  for (const leave of [
    () => setDisabled(api, name, true),
    () => api.call("dropUser", { path: { name } }),
    () => api.call("removeRoleMember", { path: { name: "admin", user: name } }),
  ]) {
    await expect(leave()).rejects.toThrow("last administrator");
  }

  const { token } = await recoverAdministrator(own.services);
  for (const client of [own.admin, api.as(token)]) expect((await client.call("getCaller")).admin).toBe(true);
});
