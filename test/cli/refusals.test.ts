import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../../scripts/services/postgres.ts";
import { run } from "../support/process.ts";
import { scratchDirectory } from "../support/scratch.ts";

async function expectRefusal(args: string[], env: Record<string, string>, cause: string) {
  const cwd = scratchDirectory();
  writeFileSync(join(cwd, "file"), "text");
  const { code, stdout, stderr } = await run(["serve", "--port", "0", ...args], { cwd, env });
  expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(/^error: .*\n$/) });
  expect(stderr).toContain(cause);
  expect(stderr).not.toContain("hunter2");
}

test("a taken port gets one line", async () => {
  const occupant = createServer().listen(0, "127.0.0.1");
  await once(occupant, "listening");
  onTestFinished(() => void occupant.close());
  const { port } = occupant.address() as AddressInfo;
  await expectRefusal(["--port", String(port)], {}, `127.0.0.1:${port}: the port is in use`);
});

test("an unreachable database gets one line", async () => {
  const address = `127.0.0.1:${await freePort()}`;
  await expectRefusal(["--database-url", `postgres://me:hunter2@${address}/lake`], {}, `database lake at ${address}`);
});

test.each([
  ["an unwritable warehouse", ["--warehouse", "file/lake"], {}, "file/lake failed its test"],
  ["a bucket without settings", ["--warehouse", "s3://bucket/lake"], {}, "LAKEWARD_STORAGE must say"],
  ["storage settings that are not JSON", [], { LAKEWARD_STORAGE: "{hunter2" }, "not valid JSON"],
  ["incomplete storage settings", [], { LAKEWARD_STORAGE: '{"type":"s3"}' }, "credentials"],
  ["an unusable data directory", ["--data-dir", "file/data"], {}, "Check --data-dir"],
  ["a mistyped variable", [], { LAKEWARD_DATABSE_URL: "hunter2" }, "Did you mean LAKEWARD_DATABASE_URL?"],
  ["a limit that is not a number", [], { LAKEWARD_MAX_IN_FLIGHT: "80a" }, "LAKEWARD_MAX_IN_FLIGHT"],
  ["an empty database URL", ["--database-url", ""], {}, "must look like postgres://"],
  ["a certificate without its key", ["--tls-cert", "file"], {}, "both --tls-cert and --tls-key"],
  ["a certificate that is not PEM", ["--tls-cert", "file", "--tls-key", "file"], {}, "must name a PEM certificate"],
])("%s gets one line", (_, args, env, cause) => expectRefusal(args, env, cause));
