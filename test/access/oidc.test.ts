import { exportSPKI, UnsecuredJWT } from "jose";
import { describe, expect, test, vi } from "vitest";
import { oidcSettings } from "../../src/access/oidc-settings.ts";
import { AUDIENCE, newSigningKey, startProvider } from "../support/identity-provider.ts";
import { useServer } from "../support/server.ts";
import { newDatabase } from "../support/tables.ts";
import { newRole } from "../support/users.ts";

const server = useServer();
const MINUTE = 60_000;

async function withProvider(flags = {}, alg = undefined) {
  const provider = await startProvider(server.services.now, alg);
  const oidc = oidcSettings({ oidcIssuer: provider.issuer, oidcAudience: AUDIENCE, ...flags });
  const { admin } = await server.replica({ oidc });
  const statusOf = async (jwt) => (await admin.as(await jwt).raw("GET", "/admin/v1/me")).status;
  const callerOf = async (claims) => admin.as(await provider.sign(claims)).call("getCaller");
  return { provider, admin, statusOf, callerOf };
}

describe("who a JWT's holder is", () => {
  test("a subject or group called admin is not the local one", async () => {
    const { callerOf } = await withProvider();
    const caller = await callerOf({ sub: "admin", groups: ["admin", "role:admin"] });
    expect(caller).toEqual({ name: "oidc:admin", roles: ["public"], admin: false, privileges: [], trusted: false });
  });

  test("groups give exactly the roles that they are mapped to", async () => {
    const { name } = await newRole(server);
    const oidcRoles = `/data team=${name}, ops=admin, ops=missing`;
    const { callerOf } = await withProvider({ oidcRoles, oidcGroupsClaim: "realm_access.roles" });
    expect((await callerOf({ realm_access: { roles: ["/data team", name] } })).roles).toEqual(["public", name]);
    expect(await callerOf({ realm_access: { roles: "ops" } })).toMatchObject({
      roles: ["admin", "public"],
      admin: true,
    });
    expect((await callerOf({ groups: ["ops"] })).roles).toEqual(["public"]);
  });

  test("an outside user receives a grant before first signing in, and owns what they create", async () => {
    const { provider, admin } = await withProvider({ oidcUserClaim: "email" });
    const name = "oidc:grace@example.com";
    await admin.call("createUser", { body: { name } });
    const grant = { principal: `user:${name}`, access: "CREATEDATABASE", resource: { type: "CATALOG" } };
    await admin.call("grantPermission", { body: grant });
    const database = await newDatabase(admin.as(await provider.sign({ email: "grace@example.com" })));
    expect((await database.call("getDatabase")).owner).toBe(name);
    for (const operation of ["createToken", "createAccessKey"]) {
      expect((await database.fail(operation, { path: { name }, body: {} })).status).toBe(400);
    }
  });

  test("first requests that come together make one user, one audit entry and one fetch of the keys", async () => {
    const { provider, admin, callerOf } = await withProvider();
    await Promise.all(Array.from({ length: 8 }, () => callerOf({ sub: "new" })));
    const { entries } = await admin.call("listAuditEntries", { query: { resource: "oidc:new" } });
    expect(entries).toMatchObject([{ operation: "createUser", actor: "oidc:new" }]);
    expect(provider.requests).toEqual(["/realm/.well-known/openid-configuration", "/realm/keys"]);
  });
});

describe("what is refused", () => {
  test.each([
    ["an expired JWT", { exp: 1_000_000_000 }],
    ["no expiry", { exp: undefined }],
    ["a JWT that is not valid yet", { nbf: 9_000_000_000 }],
    ["another audience", { aud: "other" }],
    ["no audience", { aud: undefined }],
    ["another issuer", { iss: "urn:other" }],
    ["no name", { email: undefined }],
    ["a name with a line break", { email: "a\nb" }],
    ["a name that is too long", { email: "a".repeat(119) }],
    ["an unverified address", { email_verified: false }],
    ["groups that were left out", { _claim_names: { groups: "src1" } }],
  ])("%s", async (_, claims) => {
    const { provider, statusOf } = await withProvider({ oidcUserClaim: "email", oidcRoles: "ops=admin" });
    expect(await statusOf(provider.sign({ email: "a@example.com" }))).toBe(200);
    expect(await statusOf(provider.sign({ email: "a@example.com", ...claims }))).toBe(401);
  });

  test("no signature, the public key as an HMAC secret, another key under the right id, and noise", async () => {
    const { provider, statusOf } = await withProvider({}, "RS256");
    const [{ kid, publicKey }] = provider.keys;
    const privateKey = new TextEncoder().encode(await exportSPKI(publicKey));
    expect(await statusOf(provider.sign())).toBe(200);
    expect(await statusOf(new UnsecuredJWT(provider.claims()).encode())).toBe(401);
    expect(await statusOf(provider.sign({}, { alg: "HS256", kid, privateKey }))).toBe(401);
    expect(await statusOf(provider.sign({}, { ...(await newSigningKey("RS256")), kid }))).toBe(401);
    expect(await statusOf("a.b.c")).toBe(401);
  });

  test("a JWT in use, once it expires", async () => {
    const { provider, statusOf } = await withProvider();
    const jwt = await provider.sign();
    expect(await statusOf(jwt)).toBe(200);
    server.advance(25 * 60 * MINUTE);
    expect(await statusOf(jwt)).toBe(401);
  });

  test.each([
    [{ oidcIssuer: "https://id.example" }, /both/],
    [{ oidcIssuer: "http://id.example", oidcAudience: "a" }, /https/],
    [{ oidcIssuer: "https://id.example", oidcAudience: "a", oidcRoles: "ops" }, /GROUP=ROLE/],
    [{ oidcIssuer: "https://id.example", oidcAudience: "a", oidcRoles: "ops=role:admin" }, /colon/],
  ])("the settings %j", (flags, cause) => expect(() => oidcSettings(flags)).toThrow(cause));
});

describe("the provider's keys", () => {
  test("a new key is picked up when it is first seen, and a withdrawn one lapses", async () => {
    const { provider, statusOf } = await withProvider();
    const old = await provider.sign();
    expect(await statusOf(old)).toBe(200);
    provider.keys = [await newSigningKey(), ...provider.keys];
    server.advance(5_000);
    expect([await statusOf(provider.sign()), await statusOf(old)]).toEqual([200, 200]);
    provider.keys.pop();
    server.advance(10 * MINUTE);
    expect([await statusOf(old), await statusOf(provider.sign())]).toEqual([401, 200]);
  });

  test("unknown keys do not each cause a fetch", async () => {
    const { provider, statusOf } = await withProvider();
    const started = Date.now();
    for (let count = 0; count < 20; count++) expect(await statusOf(provider.sign({}, await newSigningKey()))).toBe(401);
    expect(provider.requests.length / 2).toBeLessThanOrEqual(1 + (Date.now() - started) / 5_000);
  });

  test("known keys serve for an hour of an outage; after that, and for unknown keys, the answer is 503", async () => {
    const { provider, statusOf } = await withProvider();
    const jwt = await provider.sign();
    await statusOf(jwt);
    provider.answer = (_, response) => response.writeHead(500).end();
    server.advance(30 * MINUTE);
    expect([await statusOf(jwt), await statusOf(provider.sign({}, await newSigningKey()))]).toEqual([200, 503]);
    server.advance(30 * MINUTE);
    expect(await statusOf(jwt)).toBe(503);
    provider.answer = undefined;
    server.advance(5_000);
    expect(await statusOf(jwt)).toBe(200);
  });

  test.each([
    ["a page", "<html>", /JSON/],
    ["another issuer's document", '{"issuer":"urn:other"}', /names the issuer/],
    ["too much", " ".repeat(2 ** 21), /more than/],
  ])("a provider that answers with %s is down, and the log says why", async (_, text, cause) => {
    const { provider, statusOf } = await withProvider();
    provider.answer = (_, response) => response.end(text);
    expect(await statusOf(provider.sign())).toBe(503);
    expect(server.logs.findLast(({ issuer }) => issuer === provider.issuer).error).toMatch(cause);
  });

  test("a silent provider is given up on, and meanwhile local tokens work", async () => {
    const { provider, admin, statusOf } = await withProvider();
    provider.answer = () => {};
    const waiting = statusOf(provider.sign());
    await vi.waitUntil(() => provider.requests.length > 0, { timeout: 10_000 });
    expect((await admin.call("getCaller")).name).toBe("admin");
    expect(await waiting).toBe(503);
  });
});
