import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { apiOf } from "../support/api.ts";
import { AUDIENCE, startProvider } from "../support/identity-provider.ts";
import { run, serve } from "../support/process.ts";
import { scratchDirectory } from "../support/scratch.ts";

test("with the token and the key both lost, recover opens the way back in", async () => {
  const cwd = scratchDirectory();
  expect(await run(["recover"], { cwd })).toMatchObject({ code: 1, stderr: expect.stringContaining("--data-dir") });

  const provider = await startProvider(Date.now);
  const oidc = ["--oidc-issuer", provider.issuer, "--oidc-audience", AUDIENCE, "--oidc-roles", "ops=admin"];
  const first = await serve(oidc, { cwd });
  const operator = apiOf(first.url, await provider.sign({ groups: ["ops"] }));
  await operator.call("createAccessKey", { path: { name: "admin" }, body: {} });
  await first.stop("SIGTERM");
  for (const file of ["admin-token", "secret-key"]) rmSync(join(cwd, ".lakeward", file));

  const recovered = await run(["recover", "--forget-secrets"], { cwd });
  expect(recovered).toMatchObject({ code: 0, stderr: expect.stringContaining("Access keys deleted: 1.") });
  const { url } = await serve([], { cwd });
  expect(await apiOf(url, recovered.stdout.trim()).call("getCaller")).toMatchObject({ name: "admin", admin: true });
}, 120_000);
