import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { MAX_TRASH_DAYS } from "../../src/client/limits.ts";
import { answering, startProxy } from "../conformance/proxy.ts";
import { run } from "../support/process.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { newTable } from "../support/tables.ts";

const server = useServer({ storage: undefined });
const LONG = "x".repeat(2_000);

/** `LONG` stands for a text that no name or description may be. */
function lakeward(words, env = {}, cwd = server.directory) {
  const args = words.split(" ").map((word) => word.replace("LONG", LONG));
  return run(args, { cwd, env: { LAKEWARD_URI: server.url, LAKEWARD_TOKEN: ADMIN_TOKEN, ...env } });
}

const ending = (code, text) => ({ code, stderr: expect.stringContaining(text) });

/** A table with one snapshot, as the command line names it. */
async function tableName(options = {}) {
  const table = await newTable(server, { options });
  await table.commit();
  return `${table.path.database}.${table.path.table}`;
}

describe("exit codes", () => {
  it.each([
    ["policies filter TABLE admin id=1", 2, "query-auth.enabled"],
    ["policies mask TABLE admin name NULL", 2, "query-auth.enabled"],
    ["grants add select table:TABLE admin --column id", 2, "query-auth.enabled"],
    ["tables rollback TABLE --snapshot 1 --from 7 --yes", 2, "Latest snapshot 1 is not 7"],
    ["users drop admin --yes", 2, "built in"],
    ["backup nowhere/catalog.gz", 2, "no directory"],
    ["tables rename TABLE nowhere.t", 4, "Database nowhere does not exist"],
    ["tables rename default.nothing default.t", 4, "default.nothing does not exist"],
    ["tables rollback TABLE --snapshot 9 --yes", 4, "Snapshot 9"],
    ["tables tags delete TABLE v1 --yes", 4, "Tag v1"],
    ["policies drop TABLE admin --yes", 4, "does not exist"],
    ["grants add select table:TABLE nobody", 4, "user:nobody"],
    ["tables list --catalog nowhere", 4, "Catalog nowhere"],
    ["tables rename TABLE TABLE", 5, "already exists"],
    ["users create admin", 5, "already exists"],
    ["catalogs create default", 5, "already exists"],
  ])("%s ends with %i", async (words, code, text) => {
    expect(await lakeward(words.replaceAll("TABLE", await tableName()))).toMatchObject(ending(code, text));
  });

  it.each([
    ["policies filter TABLE admin id=1", "already has"],
    ["tables tags create TABLE v1", "already exists"],
    ["tables branches create TABLE b", "already exists"],
  ])("%s ends with 5 the second time", async (words, text) => {
    const command = words.replace("TABLE", await tableName({ "query-auth.enabled": "true" }));
    expect((await lakeward(command)).code).toBe(0);
    expect(await lakeward(command)).toMatchObject(ending(5, text));
  });

  it.each([
    [400, { code: 500, message: "an illegal state" }, 2],
    [400, { code: 501, message: "not supported" }, 2],
    [403, { code: 403, message: "not allowed" }, 3],
    [404, { code: 501, message: "This server has no such route." }, 1],
    [404, "another program's page", 1],
    [413, { code: 413, message: "too large" }, 2],
    [429, "a proxy's page", 6],
    [500, { code: 500, message: "failed" }, 1],
    [502, "a proxy's page", 6],
    [503, { code: 503, message: "busy" }, 6],
    [504, "a proxy's page", 6],
  ])("a reply of %i with %j ends with %i", async (status, body, code) => {
    const proxy = await startProxy(server.url, answering(status, body));
    expect((await lakeward("whoami", { LAKEWARD_URI: proxy.url })).code).toBe(code);
  });

  it.each([
    ["serve --bogus", 2, "unknown option"],
    ["--config", 2, "argument missing"],
    ["serve --port", 2, "argument missing"],
    ["migrate now", 2, "too many arguments"],
    ["restore", 2, "missing required argument"],
    ["restore absent.gz", 2, "Cannot read"],
    ["restore notes.gz", 2, "not a Lakeward backup"],
    ["serve --port eighty", 1, "whole number"],
    ["serve --help", 0, ""],
  ])("%s, which needs no server, ends with %i", async (words, code, text) => {
    const cwd = scratchDirectory();
    writeFileSync(join(cwd, "notes.gz"), gzipSync("notes\n"));
    expect(await lakeward(words, {}, cwd)).toMatchObject(ending(code, text));
  });

  it("a restore from the trash into a database that does not exist ends with 4", async () => {
    const table = await newTable(server);
    await table.call("dropTable");
    const ended = await lakeward(`trash restore ${table.id} --database nowhere`);
    expect(ended).toMatchObject(ending(4, "Database nowhere does not exist"));
  });

  it("a restore into a database that holds a catalog ends with 5", async () => {
    const cwd = scratchDirectory();
    expect((await lakeward("backup all.gz", {}, cwd)).code).toBe(0);
    expect((await lakeward("restore all.gz", {}, cwd)).code).toBe(0);
    expect(await lakeward("restore all.gz", {}, cwd)).toMatchObject(ending(5, "already holds a catalog"));
  });
});

describe("messages", () => {
  it.each([
    ["catalogs alter default --trash-retention 3651d", /'--trash-retention <duration>'.* at most 3650d/],
    ["tokens create admin --expires 2020-01-01", /'--expires <when>'.* in the future/],
    ["audit --since 99999d", /'--since <when>'.* 1970 to 9999/],
    ["tables tags create TABLE LONG", /^error: <tag> must not have more than 255 characters/],
    ["tables branches create TABLE b --from-tag LONG", /^error: --from-tag must not have more/],
    ["tables rename TABLE default.LONG", /^error: <new-name> must not have more/],
    ["users create LONG", /^error: <user> must not have more/],
    ["keys create admin --description LONG", /^error: --description must not have more/],
    ["grants set-owner table:TABLE LONG", /^error: <principal> must not have more/],
    ["grants add select table:TABLE admin --except-column=", /^error: --except-column must not be empty/],
    ["doctor --table LONG.t", /^error: --table must not have more/],
    ["catalogs alter default --storage storage.json", /^error: vending.durationSeconds in the --storage file must be/],
  ])("%s is refused in the words that were typed", async (words, message) => {
    const credentials = { type: "static", accessKeyId: "id", secretAccessKey: "secret" };
    const storage = { type: "minio", credentials, vending: { type: "sts", durationSeconds: 1 } };
    const cwd = scratchDirectory();
    writeFileSync(join(cwd, "storage.json"), JSON.stringify(storage));
    const { code, stderr } = await lakeward(words.replace("TABLE", await tableName()), {}, cwd);
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(message) });
  });

  it("takes as long a stay in the trash as the server does", async () => {
    expect((await lakeward(`catalogs create kept --trash-retention ${MAX_TRASH_DAYS}d`)).code).toBe(0);
    const body = { name: "longer", trashRetentionSeconds: MAX_TRASH_DAYS * 86_400 + 1 };
    expect(await server.admin.fail("createCatalog", { body })).toMatchObject({ status: 400 });
  });

  it.each([
    [() => "drop", "error: The request got no reply from"],
    [answering(502, "a proxy's page"), "error: The request got an unexpected reply with status 502"],
  ])("names no operation when the server does not answer", async (fault, text) => {
    const proxy = await startProxy(server.url, fault);
    expect(await lakeward("whoami", { LAKEWARD_URI: proxy.url })).toMatchObject(ending(6, text));
  });
});
