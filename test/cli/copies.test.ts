import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, it, onTestFinished, vi } from "vitest";
import { auditText } from "../../src/client/audit-text.ts";
import { packageFile } from "../../src/runtime/package-files.ts";
import { repeat } from "../../src/runtime/repeat.ts";
import { resourceAt } from "../access/grants.ts";
import { copiedTable, row, seen, settle, sourceTable, sweepCopies, useCopyServer } from "../copies/setup.ts";
import { memoryEngine } from "../support/engine.ts";
import { run } from "../support/process.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { newRole, newUser, trustedToken } from "../support/users.ts";

const { server, engine } = useCopyServer({ storage: undefined });
const withoutEngine = useServer({ storage: undefined });

const nameOf = ({ path }) => `${path.database}.${path.table}`;
const launchOf = (token = ADMIN_TOKEN, { url, directory } = server) => ({
  cwd: directory,
  env: { LAKEWARD_URI: url, LAKEWARD_TOKEN: token },
});
const wordsOn = (table, words) => words.replace("TABLE", nameOf(table)).split(" ");
const lakeward = (table, words, token = undefined, on = server) => run(wordsOn(table, words), launchOf(token, on));
const settingsOf = async (table) => (await table.call("getProtectedCopies")).settings;
const said = (code, text) => ({ code, stderr: expect.stringContaining(text) });

/** Copies are off, and the reader has no rule yet. */
async function scene(on = server) {
  const table = await sourceTable(on);
  await table.append([row(1), row(101)]);
  return { table, reader: await table.reader() };
}

async function whileSweeping(work) {
  const stop = repeat(() => sweepCopies(server), 50);
  return work.finally(stop);
}

it("shows what copies would store, turns them on, waits for them, and lists them", async () => {
  const { table, reader } = await scene();
  await table.filter(reader, "id < 100 OR dt = 'b'");
  await table.mask(reader, "name", "'***'");
  await table.hide(reader, "ssn");
  const rules = `Readers +1: ${reader.name}\nRules of +${reader.principal}\nFilter +id < 100 OR dt = 'b'\nMask +name → CONCAT\\('\\*\\*\\*'\\)\nHidden +ssn`;
  expect((await lakeward(table, "copies list TABLE")).stdout).toMatch(
    new RegExp(`off\nWould store +1 copy, at most about 100 B .*\n\nState +planned\n${rules}\n$`),
  );
  expect(await lakeward(table, "copies on TABLE")).toMatchObject(said(2, "--max-age 15m"));

  const on = await whileSweeping(lakeward(table, "copies on TABLE --max-age 15m --wait"));
  expect(on).toMatchObject({ code: 0, stdout: expect.stringContaining("on, with a maximum age of 15 minutes") });
  expect(on.stderr).toMatch(/^Engine memory will keep 1 copy.*\.lakeward-copies.*Ready: 1 of 1 copy\.\n$/s);
  expect(on.stderr).toContain("the rows where id < 100 OR dt = 'b'; every column but ssn; name → CONCAT('***')");
  expect(await reader.rows()).toEqual([seen(1)]);
  const [{ id }] = await table.copies();
  expect((await lakeward(table, "copies TABLE")).stdout).toMatch(
    new RegExp(
      `Engine +memory\n\nCopy +${id}\nState +current\n${rules}\nAge +up to date\n.*\nRows +1\nSize +.* in 1 file\n$`,
    ),
  );

  const changed = await lakeward(table, "copies on TABLE --engine memory --json");
  expect(JSON.parse(changed.stdout)).toMatchObject({ settings: { maxAgeSeconds: 900 }, copies: [{ id }] });
  const [job] = JSON.parse((await lakeward(table, "jobs list TABLE --json")).stdout);
  expect((await lakeward(table, `jobs show ${job.id}`)).stdout).toMatch(new RegExp(`Task +refresh-copy\nCopy +${id}`));
});

it("asks before it turns copies off, and the audit log tells of both changes", async () => {
  const { table, reader } = await copiedTable(server);
  expect(await lakeward(table, "copies off TABLE")).toMatchObject(said(2, "1 reader will be refused"));
  expect(await reader.rows()).toHaveLength(2);
  expect((await lakeward(table, "copies off TABLE --yes")).code).toBe(0);
  await expect(reader.rows()).rejects.toMatchObject({ status: 403 });
  expect(await lakeward(table, "copies off TABLE")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/already/),
  });
  await settle(server);
  const { entries } = await server.admin.call("listAuditEntries", { query: { resource: nameOf(table) } });
  expect(entries.map(auditText)).toEqual(
    expect.arrayContaining([
      "Protected copies are on, with a maximum age of 15 minutes, on memory",
      expect.stringMatching(/^Refresh protected copy on memory .*succeeded/),
      "Protected copies are off",
    ]),
  );
});

it("refuses what is not valid, or not the caller's to do, before it stores anything", async () => {
  const { table, reader } = await scene();
  const attempts = await Promise.all([
    lakeward(table, "copies on TABLE --max-age 0s"),
    lakeward(table, "copies on TABLE --max-age soon"),
    lakeward(table, "copies on TABLE --max-age 1h --engine mistyped"),
    lakeward(table, "copies list TABLE", reader.token),
    lakeward(table, `policies mask TABLE ${reader.name} ssn NULL --copies 366d`),
    lakeward(table, `policies mask TABLE ${reader.name} ssn NULL --engine memory`),
    lakeward(table, `grants add select table:TABLE ${reader.name} --copies 1h`),
  ]);
  expect(attempts.map(({ code }) => code)).toEqual([2, 2, 4, 3, 2, 2, 2]);
  expect(await table.call("getProtectedCopies")).toEqual({ limit: 16, sourceBytes: 100, copies: [] });
});

it("ends a wait with the cause of a failure, and does not take that for the failure of the next try", async () => {
  const { table, reader } = await scene();
  await table.hide(reader, "ssn");
  engine.instead = () => Promise.reject(new Error("No space left"));
  const wait = () => whileSweeping(lakeward(table, "copies on TABLE --max-age 1h --wait"));
  expect(await wait()).toMatchObject(said(1, "No space left"));
  expect((await lakeward(table, "copies list TABLE")).stdout).toMatch(/State +failing\nCause +.*No space left/);
  engine.reset();
  await table.turnOn();
  expect((await table.copies())[0].cause).toBeUndefined();
  expect(await wait()).toMatchObject(said(0, "Ready: 1 of 1 copy."));
});

it.each([
  ["policies filter TABLE WHO id<100", "the rows where id < 100; every column"],
  ["policies mask TABLE WHO ssn NULL --replace --json", "every row; every column; ssn → NULL"],
  ["grants add select table:TABLE WHO --except-column ssn --yes", "every row; every column but ssn"],
])("in a script, `%s` prints the command that turns copies on", async (words, content) => {
  const { table, reader } = await scene();
  if (words.includes("--replace")) await table.mask(reader, "ssn", "'x'");
  const { code, stderr } = await lakeward(table, words.replace("WHO", reader.name));
  expect([code, await settingsOf(table)]).toEqual([0, undefined]);
  expect(stderr).toContain("Engine memory would keep 1 copy, at most about 100 B");
  expect(stderr).toContain(`  For 1 reader with ${reader.principal}: ${content}\n`);
  const [, command] = /To turn them on: lakeward (.*)\n$/.exec(stderr);
  await lakeward(table, command);
  expect(await settingsOf(table)).toEqual({ maxAgeSeconds: 900, engine: "memory" });
});

it("offers nothing for a rule that binds no reader, or when told not to", async () => {
  const { table, reader } = await scene();
  const declined = await lakeward(table, `policies mask TABLE ${reader.name} ssn NULL --no-copies`);
  const unheld = await lakeward(table, `policies mask TABLE ${(await newRole(server)).principal} ssn NULL`);
  for (const result of [declined, unheld])
    expect(result).toMatchObject({ code: 0, stderr: expect.not.stringMatching(/cop/) });
});

// `script` gives the command a terminal. Its flags are util-linux's.
it.runIf(process.platform === "linux").each([
  ["y\n", { maxAgeSeconds: 900, engine: "memory" }, "are on"],
  ["\n", undefined, "To turn them on"],
  ["\u0003", undefined, "To turn them on"],
])("on a terminal it asks, and the rule stays after the answer %j", async (answer, settings, ending) => {
  const { table, reader } = await scene();
  await lakeward(table, "--version");
  const { cwd, env } = launchOf();
  const command = `"$NODE" "$CLI" policies mask ${nameOf(table)} ${reader.name} ssn NULL`;
  const child = spawn("script", ["-qec", command, "/dev/null"], {
    cwd,
    env: { ...env, PATH: process.env.PATH, NODE: process.execPath, CLI: packageFile("dist/lakeward.cjs") },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  let screen = "";
  child.stdout.setEncoding("utf8").on("data", (text) => (screen += text));
  await vi.waitFor(() => expect(screen).toContain("maximum age of 15 minutes? [y/N]"), 60_000);
  child.stdin.write(answer);
  expect(await once(child, "close")).toEqual([0, null]);
  expect(screen).toContain(ending);
  const status = await table.call("getProtectedCopies");
  expect([status.settings, status.copies.length]).toEqual([settings, 1]);
});

it("adds a rule and turns copies on in one step, and then says who waits and who is left out", async () => {
  const { table, reader } = await scene();
  const both = await lakeward(table, `policies filter TABLE ${reader.name} id<100 --copies 2h --json`);
  expect(both).toMatchObject(said(0, "will keep 1 copy"));
  expect(JSON.parse(both.stdout).principal).toBe(reader.principal);
  expect(await settingsOf(table)).toMatchObject({ maxAgeSeconds: 7_200 });
  await settle(server);

  const filter = async (condition) =>
    lakeward(table, `policies filter TABLE ${(await table.reader()).name} ${condition}`);
  expect(await filter("id<100")).toMatchObject(said(0, "can use a protected copy that is there already"));
  expect(await filter("id<50")).toMatchObject(said(0, "1 reader must wait for a new protected copy"));
  for (let bound = 1; bound <= 14; bound++) await table.filter(await table.reader(), `id < ${bound}`);
  await settle(server);
  expect(await filter("id<99")).toMatchObject(said(0, "at most 16 copies, which leaves 1 reader without one"));
  expect(await lakeward(table, "copies on TABLE --wait")).toMatchObject(said(1, "Ready: 16 of 16 copies."));
});

it("names the obstacle, keeps a rule whose copies cannot be turned on, and asks for one of several engines", async () => {
  const { table, reader } = await scene(withoutEngine);
  const mask = (words) => lakeward(table, `policies mask TABLE ${reader.name} ${words}`, undefined, withoutEngine);
  expect(await mask("ssn NULL")).toMatchObject(said(0, "No engine is registered"));
  expect(await mask("name NULL --copies 1h")).toMatchObject(said(2, "The rule is stored, but"));
  expect((await table.call("listPolicies")).policies).toHaveLength(2);

  const { register } = memoryEngine();
  for (const name of ["one", "two"]) await register(withoutEngine, { name });
  expect(await mask("id NULL")).toMatchObject(said(0, "with one of the engines one, two"));
  await mask("dt NULL --copies 1h --engine two");
  expect(await settingsOf(table)).toMatchObject({ engine: "two" });
});

it("does not tell an owner who holds a role", async () => {
  const { table, reader } = await scene();
  const [owner, role] = [await newUser(server), await newRole(server, [reader])];
  await table.call("setOwner", { body: { resource: resourceAt(table, "TABLE"), owner: owner.principal } });
  const added = await lakeward(table, `policies mask TABLE ${role.principal} ssn NULL`, owner.token);
  expect(added).toMatchObject(said(0, "Engine memory would keep"));
  expect((await lakeward(table, "copies list TABLE", owner.token)).stdout).toContain(
    `Readers   1\nRules of  ${role.principal}`,
  );
});

it("describes and previews a reader's copy, and says when that is not ready", async () => {
  const { table, reader } = await copiedTable(server);
  const described = await lakeward(table, "tables describe TABLE", reader.token);
  expect(described).toMatchObject(said(0, "you are given a protected copy"));
  expect(described.stdout).toMatch(/Records +2\n.*Iceberg +readable/s);
  expect(described.stdout).not.toContain("ssn");
  for (const token of [reader.token, await trustedToken(server, reader)]) {
    const preview = await lakeward(table, "tables preview TABLE", token);
    expect(preview).toMatchObject(said(0, "from a protected copy"));
    expect(preview.stdout.trim().split("\n").sort()).toEqual(["1   ***   a", "2   ***   b", "id  name  dt"]);
  }
  expect((await lakeward(table, "tables preview TABLE")).stderr).not.toContain("copy");
  expect((await lakeward(table, `grants explain select table:TABLE ${reader.name}`)).stdout).toContain(
    "They read a protected copy",
  );
  expect((await lakeward(table, `users access ${reader.name}`)).stdout).toContain("id < 100 (protected copies are on)");
  expect((await lakeward(table, "narrowed")).stdout).toMatch(new RegExp(`${reader.principal} .* yes `));

  await table.mask(reader, "dt", "NULL");
  const waiting = await lakeward(table, "tables describe TABLE", reader.token);
  expect(waiting).toMatchObject({
    ...said(0, "Try again in"),
    stdout: expect.stringMatching(/not shown.*name +STRING/s),
  });
  expect(await lakeward(table, "tables preview TABLE", reader.token)).toMatchObject(said(6, "is being made"));
});
