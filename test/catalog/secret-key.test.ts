import { expect, onTestFinished, test } from "vitest";
import { createSecrets } from "../../src/access/secrets.ts";
import { recoverAdministrator } from "../../src/catalog/identities/recovery.ts";
import { createClient } from "../../src/client/client.ts";
import { dlf } from "../../src/client/dlf.ts";
import { catalogs } from "../../src/db/schema/catalogs.ts";
import { secretKeys } from "../../src/db/schema/principals.ts";
import { startServer } from "../support/server.ts";
import { newUser } from "../support/users.ts";

const NEW_KEY = { path: { name: "admin" }, body: {} };
const STORAGE = '{"type":"s3","region":"r"}';

async function serverWith(secretKey) {
  const server = await startServer({ secretKey });
  onTestFinished(server.close);
  return server;
}

async function storeSecrets({ admin, services }) {
  await services.db.update(catalogs).set({ storage: await services.secrets.seal(STORAGE) });
  return admin.call("createAccessKey", NEW_KEY);
}

const signedCall = ({ url }, key) => createClient({ uri: url, auth: dlf({ ...key, region: "r" }) }).call("getCaller");

test("a key is rotated by starting with both, and a server with the wrong one does not start", async () => {
  const server = await serverWith("old");
  await expect(server.replica({ secretKey: "new" })).rejects.toThrow(/LAKEWARD_SECRET_KEY lacks/);
  const key = await storeSecrets(server);
  // As after a restore, which brings the encrypted values only.
  await server.services.db.delete(secretKeys);
  await expect(server.replica({ secretKey: undefined })).rejects.toThrow(/LAKEWARD_SECRET_KEY lacks/);

  await server.replica({ secretKey: "new, old" });
  const rotated = await server.replica({ secretKey: "new" });
  expect((await signedCall(rotated, key)).name).toBe("admin");
  const [{ storage }] = await rotated.services.db.select().from(catalogs);
  expect(await rotated.services.secrets.open(storage)).toBe(STORAGE);
  await expect(server.replica({ secretKey: "old" })).rejects.toThrow(/LAKEWARD_SECRET_KEY lacks/);
});

test("without a key, storing a secret is refused with the setting's name", async () => {
  const { admin } = await serverWith(undefined);
  const refusal = await admin.fail("createAccessKey", NEW_KEY);
  expect(refusal).toMatchObject({ status: 400, message: expect.stringContaining("LAKEWARD_SECRET_KEY") });
});

test("recovery makes admin an administrator again, and deletes secrets only when asked and unreadable", async () => {
  const server = await serverWith("lost");
  const key = await storeSecrets(server);
  const other = await newUser(server);
  await server.admin.call("addRoleMember", { path: { name: "admin", user: other.name } });
  await server.admin.call("removeRoleMember", { path: { name: "admin", user: "admin" } });

  const { token } = await recoverAdministrator(server.services);
  const { entries } = await server.admin.as(token).call("listAuditEntries", { query: { operation: "recover" } });
  expect(entries).toMatchObject([{ outcome: "issued", resourceName: "admin" }]);
  await recoverAdministrator(server.services, createSecrets("new,lost"));
  await signedCall(server, key);

  const { forgotten } = await recoverAdministrator(server.services, createSecrets("new"));
  expect(forgotten).toEqual({ accessKeys: 1, storageSettings: 1 });
  await expect(signedCall(await server.replica({ secretKey: "new" }), key)).rejects.toMatchObject({ status: 401 });
});
