import { expect, test } from "vitest";
import { apiOf } from "../support/api.ts";
import { AUDIENCE, startProvider } from "../support/identity-provider.ts";
import { run, serve } from "../support/process.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { newUser } from "../support/users.ts";

const server = useServer();

async function lakeward(words) {
  const env = { LAKEWARD_URI: server.url, LAKEWARD_TOKEN: ADMIN_TOKEN };
  const { code, stdout, stderr } = await run(words.split(" "), { cwd: server.directory, env });
  expect(code, stderr).toBe(0);
  return stdout;
}

test.each([
  ["tokens", "id"],
  ["keys", "accessKeyId"],
])("%s are issued as trusted, listed so, and marked either way", async (group, field) => {
  const { name } = await newUser(server);
  const issued = JSON.parse(await lakeward(`${group} create ${name} --trusted --json`));
  const id = issued[field];
  expect(issued.trusted).toBe(true);
  expect(JSON.parse(await lakeward(`${group} untrust ${name} ${id} --json`)).trusted).toBe(false);
  expect(await lakeward(`${group} trust ${name} ${id}`)).toContain(`${id} is trusted`);
  expect(await lakeward(`${group} list ${name}`)).toMatch(new RegExp(`TRUSTED[^]*${id} .* yes`));
});

test("the server takes trusted clients from the environment, and does not start with the console's among them", async () => {
  const [cwd, provider] = [scratchDirectory(), await startProvider(Date.now)];
  const flags = [
    "--ephemeral",
    "--oidc-issuer",
    provider.issuer,
    "--oidc-audience",
    AUDIENCE,
    "--oidc-client-id",
    "web",
  ];
  expect(await run(["serve", ...flags, "--oidc-trusted-clients", "web"], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("the console's client"),
  });
  const { url } = await serve(flags, { cwd, env: { LAKEWARD_OIDC_TRUSTED_CLIENTS: "engine" } });
  expect((await apiOf(url, await provider.sign({ azp: "engine" })).call("getCaller")).trusted).toBe(true);
});
