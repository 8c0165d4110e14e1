import { describe, expect, test } from "vitest";
import { sendHttp } from "../../../src/runtime/send-http.ts";
import { MAX_READ_BYTES } from "../../../src/storage/store.ts";
import { bytes, readText, storeContract } from "../../storage/store-contract.ts";
import { direct, engineWrites, httpFs, nameNodes, open } from "./cluster.ts";

const seed = (location) => engineWrites("lakeward", location);

/** A transport on which the `nth` rename is carried out, and then `after` is called in place of the reply. */
function afterRename(nth, after) {
  let renames = 0;
  return async (request) => {
    const reply = await sendHttp(request);
    if (request.url.searchParams.get("op") === "RENAME" && ++renames === nth) await after();
    return reply;
  };
}

const loseReply = () => Promise.reject(new Error("ECONNRESET"));

describe.each([
  // The standby comes first.
  ["WebHDFS", nameNodes.toReversed()],
  ["HttpFS", [httpFs]],
])("%s", (_, endpoints) => {
  storeContract(async () => ({ ...open(endpoints), seed }));

  test("readers see a file whole, and never miss it, while it is replaced", async () => {
    const { store, root } = open(endpoints);
    const { store: reader } = open(endpoints);
    const versions = ["a", "b", "c", "d", "e", "f"].map((letter) => letter.repeat(70_000));
    await store.write(`${root}/file`, bytes(versions[0]));
    let writing = true;
    const reading = Array.from({ length: 3 }, async () => {
      while (writing) expect(versions.includes(await readText(reader, `${root}/file`))).toBe(true);
    });
    for (const version of versions) await store.write(`${root}/file`, bytes(version));
    writing = false;
    await Promise.all(reading);
    expect(await store.list(root)).toEqual({ files: ["file"], directories: [] });
  });

  test("of racing writes all succeed, and one stays", async () => {
    const { store, root } = open(endpoints);
    await Promise.all(["0", "1", "2", "3"].map((text) => store.write(`${root}/file`, bytes(text))));
    expect(await readText(store, `${root}/file`)).toMatch(/^[0-3]$/);
    expect(await store.list(root)).toEqual({ files: ["file"], directories: [] });
  });

  test("a rename whose reply is lost takes effect once", async () => {
    const { store, root } = open(endpoints);
    const lossy = (nth) => open(endpoints, { send: afterRename(nth, loseReply) }).store;
    expect(await lossy(1).create(`${root}/file`, bytes("0"))).toBe(false);
    expect(await readText(store, `${root}/file`)).toBe("0");
    for (const nth of [1, 2, 3]) {
      await lossy(nth).write(`${root}/file`, bytes(`${nth}`));
      expect(await readText(store, `${root}/file`)).toBe(`${nth}`);
    }
    expect(await store.list(root)).toEqual({ files: ["file"], directories: [] });
  });

  test("names that Java would respell stay apart", async () => {
    const { store, root } = open(endpoints);
    const names = ["\u00e9", "e\u0301", "a;b=c", "a", "{x}", "a\\b", "[1]"];
    for (const name of names) await store.create(`${root}/${name}`, bytes(name));
    expect(await Promise.all(names.map((name) => readText(store, `${root}/${name}`)))).toEqual(names);
    expect((await store.list(root)).files.sort()).toEqual(names.toSorted());
  });

  test("a path that HDFS cannot hold reads as absent, and a write to it is refused as a bad location", async () => {
    const { store, root } = open(endpoints);
    await store.write(`${root}/file`, bytes("kept"));
    for (const path of ["file/below", "file/far/below", "a:b", "x".repeat(256)]) {
      const location = `${root}/${path}`;
      expect([await store.read(location, MAX_READ_BYTES), await store.exists(location)]).toEqual([undefined, false]);
      expect(await store.list(location)).toEqual({ files: [], directories: [] });
      await store.delete([location]);
      await expect(store.create(location, bytes("")), path).rejects.toMatchObject({
        applied: "no",
        isBadLocation: true,
      });
    }
    expect(await store.list(`${root}/file`)).toEqual({ files: [], directories: [] });
    expect(await store.list(root)).toEqual({ files: ["file"], directories: [] });
  });

  test("a file is not written into a directory of its name", async () => {
    const { store, root } = open(endpoints);
    await store.makeDirectory(`${root}/d`);
    await expect(store.create(`${root}/d`, bytes(""))).rejects.toThrow("it is a directory");
    await expect(store.write(`${root}/d`, bytes(""))).rejects.toThrow("it is a directory");
    expect(await store.list(`${root}/d`)).toEqual({ files: [], directories: [] });
  });

  test("what is made is as open as the directory above it, without the sticky bit", async () => {
    const { store, root } = open(endpoints);
    await direct("PUT", root, "op=MKDIRS&permission=1770");
    await store.write(`${root}/t/schema/file`, bytes(""));
    await store.makeDirectory(`${root}/db/empty`);
    const modeOf = async (path) =>
      JSON.parse(await direct("GET", `${root}/${path}`, "op=GETFILESTATUS")).FileStatus.permission;
    const modes = await Promise.all(["t", "t/schema", "t/schema/file", "db", "db/empty"].map(modeOf));
    expect(modes).toEqual(["770", "770", "660", "770", "770"]);
  });

  test("what one engine makes below it, another can write in and the server can delete", async () => {
    const { store, root } = open(endpoints);
    await store.makeDirectory(root);
    await engineWrites("spark", `${root}/city=Oslo/bucket-0/first`);
    await engineWrites("python", `${root}/city=Oslo/bucket-0/second`);
    await expect(open(endpoints, { user: "outsider" }).store.list(root)).rejects.toThrow("Permission denied");
    expect(await store.deleteTree(root)).toBe(true);
  });

  test.each([
    ["an ACL", "user:spark:rwx,group::r-x"],
    ["a default ACL", "user:spark:rwx,group::r-x,default:user:spark:rwx,default:group::r-x"],
  ])("%s above it lets in the users that it names, and widens nothing", async (_, aclspec) => {
    const { store, root } = open(endpoints);
    await direct("PUT", root, "op=MKDIRS&permission=750");
    await direct("PUT", root, `op=MODIFYACLENTRIES&aclspec=${aclspec}`);
    await store.makeDirectory(`${root}/db/t`);
    await engineWrites("spark", `${root}/db/t/file`);
    for (const directory of ["db", "db/t"])
      await expect(engineWrites("python", `${root}/${directory}/other`)).rejects.toThrow("Permission denied");
  });

  test("the probe names the user who lacks permission", async () => {
    const { probe, root } = open(endpoints, { user: "outsider" });
    await expect(probe(root)).rejects.toThrow(/failed its test.*Permission denied: user=outsider/);
  });
});

test("on HttpFS, a writer that dies amid a replacement leaves the old file to be read, replaced or deleted", async () => {
  const { store, root } = open([httpFs]);
  for (const name of ["replaced", "deleted"]) {
    await store.write(`${root}/${name}`, bytes("old"));
    await new Promise((died) => {
      const send = afterRename(2, () => new Promise(() => died(undefined)));
      open([httpFs], { send }).store.write(`${root}/${name}`, bytes("lost"));
    });
    expect([await readText(store, `${root}/${name}`), await store.exists(`${root}/${name}`)]).toEqual(["old", true]);
    expect(await store.create(`${root}/${name}`, bytes("lost"))).toBe(false);
  }
  const listed = async () => (await store.list(root)).files.filter((name) => !name.endsWith(".tmp")).sort();
  expect(await listed()).toEqual(["deleted", "replaced"]);
  await store.write(`${root}/replaced`, bytes("new"));
  await store.delete([`${root}/deleted`]);
  expect([await listed(), await readText(store, `${root}/replaced`)]).toEqual([["replaced"], "new"]);
});
