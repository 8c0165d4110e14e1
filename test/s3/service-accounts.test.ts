import { createCipheriv, pbkdf2Sync, randomBytes } from "node:crypto";
import { AwsClient } from "aws4fetch";
import { expect, it } from "vitest";
import { inNewCatalog, onTable, userWith } from "../support/catalogs.ts";
import { useServer } from "../support/server.ts";
import { newTable } from "../support/tables.ts";
import { freshRoot, minio, storageWith } from "./minio.ts";

const server = useServer();
const PBKDF2_AES_GCM = 2;
const LAST_FRAGMENT = 0x80;

/** MinIO's admin API takes a body encrypted under the caller's secret key, in numbered fragments. This makes one. */
function encrypted(secret, text) {
  const [salt, nonce] = [randomBytes(32), randomBytes(8)];
  const key = pbkdf2Sync(secret, salt, 8192, 32, "sha256");
  function seal(number, plain, associated) {
    const cipher = createCipheriv("aes-256-gcm", key, Buffer.from([...nonce, number, 0, 0, 0])).setAAD(associated);
    return Buffer.concat([cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
  }
  const fragment = seal(1, text, Buffer.from([LAST_FRAGMENT, ...seal(0, "", Buffer.alloc(0))]));
  return Buffer.from([...salt, PBKDF2_AES_GCM, ...nonce, ...fragment]);
}

async function addServiceAccount({ accessKeyId, secretAccessKey, sessionToken }) {
  const client = new AwsClient({ accessKeyId, secretAccessKey, sessionToken, service: "s3", region: "us-east-1" });
  const body = encrypted(secretAccessKey, "{}");
  const reply = await client.fetch(`${minio.endpoint}/minio/admin/v3/add-service-account`, { method: "PUT", body });
  return reply.ok ? "created" : (await reply.json()).Code;
}

it("the request for a service account is one that MinIO takes from the server's own keys", async () => {
  expect(await addServiceAccount(minio.credentials)).toBe("created");
});

it.each([
  ["minio", {}],
  ["s3", { roleArn: "arn:aws:iam::123456789012:role/unused" }],
])("keys vended from a MinIO of type %s cannot make a service account", async (type, role) => {
  const storage = { ...minio, type, vending: { type: "sts", ...role } };
  const table = await newTable(server, {}, await inNewCatalog(server.admin, { warehouse: freshRoot(), storage }));
  for (const access of ["SELECT", "UPDATE"]) {
    const { token } = await (await userWith(table, onTable(table, access))).call("getTableToken");
    const keys = {
      accessKeyId: token["s3.access-key"],
      secretAccessKey: token["s3.secret-key"],
      sessionToken: token["s3.session.token"],
    };
    expect(await addServiceAccount(keys)).toBe("AccessDenied");
    const { store } = storageWith({ credentials: { type: "static", ...keys } });
    await store.write(`${table.root}/consumer/consumer-a`, new Uint8Array(1));
    expect((await store.list(`${table.root}/schema`)).files).toEqual(["schema-0"]);
  }
});
