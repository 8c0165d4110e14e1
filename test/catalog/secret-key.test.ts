import { expect, onTestFinished, test } from "vitest";
import { createSecrets } from "../../src/access/secrets.ts";
import { createServices } from "../../src/catalog/core/services.ts";
import { recoverAdministrator } from "../../src/catalog/identities/recovery.ts";
import { initialize } from "../../src/catalog/initialize.ts";
import { createClient } from "../../src/client/client.ts";
import { dlf } from "../../src/client/dlf.ts";
import { catalogs } from "../../src/db/schema/catalogs.ts";
import { engines } from "../../src/db/schema/engines.ts";
import { secretKeys } from "../../src/db/schema/principals.ts";
import { migrate } from "../../src/runtime/database/migrate.ts";
import { restoreBackup } from "../../src/runtime/restore.ts";
import { backUp, emptyDatabase } from "../support/copies.ts";
import { startServer } from "../support/server.ts";
import { newUser } from "../support/users.ts";

const [OLD, NEW] = ["old", "new"].map((name) => name.padEnd(32, "-key"));
const SHORT = NEW.slice(0, -1);
const TOO_SHORT = /LAKEWARD_SECRET_KEY is too short.*openssl rand -hex 32/;
const NEW_KEY = { path: { name: "admin" }, body: {} };
const STORAGE = '{"type":"s3","region":"r"}';

async function serverWith(secretKey) {
  const server = await startServer({ secretKey });
  onTestFinished(server.close);
  return server;
}

async function storeSecrets({ admin, services }) {
  const engine = { id: crypto.randomUUID(), name: "e", kind: "flink", url: "", catalogUri: "", maxJobs: 1 };
  const token = await services.secrets.seal("of the engine");
  await services.db.insert(engines).values({ ...engine, token, updatedAt: 0, updatedBy: "admin" });
  await services.db.update(catalogs).set({ storage: await services.secrets.seal(STORAGE) });
  await admin.call("saveWebhook", { path: { name: "w" }, body: { url: "http://127.0.0.1:1/" } });
  return admin.call("createAccessKey", NEW_KEY);
}

const signedCall = ({ url }, key) => createClient({ uri: url, auth: dlf({ ...key, region: "r" }) }).call("getCaller");

test("a key is rotated by starting with both, and a server with the wrong one does not start", async () => {
  const server = await serverWith(OLD);
  await expect(server.replica({ secretKey: NEW })).rejects.toThrow(/LAKEWARD_SECRET_KEY lacks/);
  const key = await storeSecrets(server);
  // As after a restore, which brings the encrypted values only.
  await server.services.db.delete(secretKeys);
  await expect(server.replica({ secretKey: undefined })).rejects.toThrow(/LAKEWARD_SECRET_KEY lacks/);

  await server.replica({ secretKey: `${NEW}, ${OLD}` });
  const rotated = await server.replica({ secretKey: NEW });
  expect((await signedCall(rotated, key)).name).toBe("admin");
  const [{ storage }] = await rotated.services.db.select().from(catalogs);
  expect(await rotated.services.secrets.open(storage)).toBe(STORAGE);
  const [{ token }] = await rotated.services.db.select().from(engines);
  expect(await rotated.services.secrets.open(token)).toBe("of the engine");
  expect((await rotated.admin.call("getWebhook", { path: { name: "w" } })).state).toBe("active");
  await expect(server.replica({ secretKey: OLD })).rejects.toThrow(/LAKEWARD_SECRET_KEY lacks/);
});

test("without a key, storing a secret is refused with the setting's name", async () => {
  const { admin } = await serverWith(undefined);
  const refusal = await admin.fail("createAccessKey", NEW_KEY);
  expect(refusal).toMatchObject({ status: 400, message: expect.stringContaining("LAKEWARD_SECRET_KEY") });
});

test("recovery makes admin an administrator again, and deletes secrets only when asked and unreadable", async () => {
  const server = await serverWith(OLD);
  const key = await storeSecrets(server);
  const other = await newUser(server);
  await server.admin.call("addRoleMember", { path: { name: "admin", user: other.name } });
  await server.admin.call("removeRoleMember", { path: { name: "admin", user: "admin" } });

  const { token } = await recoverAdministrator(server.services);
  const { entries } = await server.admin.as(token).call("listAuditEntries", { query: { operation: "recover" } });
  expect(entries).toMatchObject([{ outcome: "issued", resourceName: "admin" }]);
  await recoverAdministrator(server.services, createSecrets(`${NEW},${OLD}`));
  await signedCall(server, key);

  const { forgotten } = await recoverAdministrator(server.services, createSecrets(NEW));
  expect(forgotten).toEqual({ accessKeys: 1, storageSettings: 1, engineTokens: 1, webhookSecrets: 1 });
  const hook = (await server.replica({ secretKey: NEW })).admin.at({ name: "w" });
  expect(await hook.call("getWebhook")).toMatchObject({ state: "stopped", problem: expect.stringMatching(/lost/) });
  const saved = await hook.call("saveWebhook", { body: { url: "http://127.0.0.1:1/" } });
  expect(saved).toMatchObject({ webhook: { state: "active" }, secret: expect.stringMatching(/^whsec_/) });
  await expect(signedCall(await server.replica({ secretKey: NEW }), key)).rejects.toMatchObject({ status: 401 });
});

test("a short key starts no deployment, and replaces no key by rotation, restore or recovery", async () => {
  const server = await serverWith(OLD);
  const { db } = await emptyDatabase();
  const backup = await backUp(server);
  await expect(restoreBackup(db, backup, { secrets: createSecrets(SHORT) })).rejects.toThrow(TOO_SHORT);
  await migrate(db);
  await expect(server.replica({ db, secretKey: ` ${SHORT} ,${NEW}` })).rejects.toThrow(TOO_SHORT);

  const key = await storeSecrets(server);
  await expect(server.replica({ secretKey: `${SHORT},${OLD}` })).rejects.toThrow(TOO_SHORT);
  await expect(recoverAdministrator(server.services, createSecrets(SHORT))).rejects.toThrow(TOO_SHORT);
  expect((await signedCall(await server.replica({ secretKey: OLD }), key)).name).toBe("admin");
});

test("a deployment that has a short key starts, recovers and restores with it, and rotates away for good", async () => {
  const server = await serverWith(undefined);
  const secrets = createSecrets(SHORT);
  await server.services.db.insert(secretKeys).values({ fingerprint: secrets.keyIds[0] });
  await recoverAdministrator(server.services, secrets);
  await restoreBackup((await emptyDatabase()).db, await backUp(server), { secrets });
  const key = await storeSecrets(await server.replica({ secretKey: SHORT }));
  expect(server.logs).toContainEqual(
    expect.objectContaining({ level: "warn", message: expect.stringMatching(/rotate/) }),
  );

  for (const secretKey of [`${SHORT},${NEW}`, `${NEW},${SHORT}`, NEW])
    expect((await signedCall(await server.replica({ secretKey }), key)).name).toBe("admin");
  await expect(server.replica({ secretKey: `${SHORT},${NEW}` })).rejects.toThrow(TOO_SHORT);
});

test("a short administrator's token starts no new deployment that other machines can reach", async () => {
  const server = await serverWith(OLD);
  const { db } = await emptyDatabase();
  await migrate(db);
  const start = (changes) => initialize(createServices({ ...server.platform, ...changes }), { exposed: true });
  await expect(start({ db, adminToken: "fifteen-letters" })).rejects.toThrow(/ADMIN_TOKEN is too short.*openssl/);
  await start({ db, adminToken: "sixteen--letters" });
  await start({ adminToken: "short" });
  expect(server.logs.filter(({ message }) => /ADMIN_TOKEN is too short/.test(message))).toHaveLength(1);
});
