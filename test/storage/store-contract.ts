import { expect, test } from "vitest";
import { probeStore } from "../../src/storage/probe.ts";
import { FileTooLarge, MAX_READ_BYTES } from "../../src/storage/store.ts";

export const bytes = (text) => new TextEncoder().encode(text);

export async function readText(store, location) {
  const content = await store.read(location, MAX_READ_BYTES);
  return content && new TextDecoder().decode(content);
}

async function sorted(store, directory) {
  const { files, directories } = await store.list(directory);
  return { files: files.sort(), directories: directories.sort() };
}

const AWKWARD_NAMES = [
  ...["a b", "a+b", "a%20b", "100%", "k=v&x", "<tag>", "&amp;", `'"`, "?#", "*$(x)!~", "é中😀", " padded "],
  ...["007", "1e3", "true", "__proto__", "line\nbreak", "\u0001"],
];

/**
 * What every store promises. `open()` gives a `store`, a `root` with nothing in it, and optionally a quicker way to
 * `seed` many empty files.
 */
export function storeContract(open) {
  test("a missing file or directory reads as absent", async () => {
    const { store, root } = await open();
    expect(await store.read(`${root}/no/file`, MAX_READ_BYTES)).toBeUndefined();
    expect(await store.exists(`${root}/no/file`)).toBe(false);
    expect(await store.list(`${root}/no`)).toEqual({ files: [], directories: [] });
    await store.delete([`${root}/no/file`]);
    await store.delete([]);
    expect(await store.deleteTree(`${root}/no`)).toBe(true);
  });

  test("create keeps the first content, and write replaces it", async () => {
    const { store, root } = await open();
    const file = `${root}/new/parents/file`;
    expect(await store.create(file, bytes("first"))).toBe(true);
    expect(await store.create(file, bytes("second"))).toBe(false);
    expect(await readText(store, file)).toBe("first");
    await store.write(file, bytes("3"));
    expect(await readText(store, file)).toBe("3");
    expect(await sorted(store, `${root}/new/parents`)).toEqual({ files: ["file"], directories: [] });
  });

  test.each([1, 8_192, 100_000])("a file is read at a limit of %i bytes, and refused above it", async (limit) => {
    const { store, root } = await open();
    const file = `${root}/file`;
    expect(await store.read(file, limit)).toBeUndefined();
    await store.write(file, new Uint8Array(limit));
    expect((await store.read(file, limit)).length).toBe(limit);
    await store.write(file, new Uint8Array(limit + 1));
    await expect(store.read(file, limit)).rejects.toStrictEqual(new FileTooLarge(file, limit, limit + 1));
  });

  test("a range is read from its offset, up to the end of the file", async () => {
    const { store, root } = await open();
    await store.create(`${root}/digits`, bytes("0123456789"));
    const range = async (...span) => new TextDecoder().decode(await store.readRange(`${root}/digits`, ...span));
    expect([await range(0, 1), await range(3, 4), await range(8, 5)]).toEqual(["0", "3456", "89"]);
    expect(await store.readRange(`${root}/absent`, 0, 1)).toBeUndefined();
  });

  test("of racing creates exactly one wins, and its content stays", async () => {
    const { store, root } = await open();
    const file = `${root}/snapshot/snapshot-1`;
    const won = await Promise.all(Array.from({ length: 12 }, (_, writer) => store.create(file, bytes(`${writer}`))));
    expect(won.filter(Boolean)).toHaveLength(1);
    expect(await readText(store, file)).toBe(`${won.indexOf(true)}`);
  });

  test("empty and binary content come back unchanged", async () => {
    const { store, root } = await open();
    const binary = Uint8Array.from({ length: 200_000 }, (_, index) => index * 7).subarray(3);
    await store.write(`${root}/binary`, binary);
    await store.write(`${root}/empty`, new Uint8Array());
    expect(Buffer.compare(await store.read(`${root}/binary`, MAX_READ_BYTES), binary)).toBe(0);
    expect(await store.read(`${root}/empty`, MAX_READ_BYTES)).toHaveLength(0);
    expect(await store.exists(`${root}/empty`)).toBe(true);
  });

  test("a listing has the direct children only, and a directory is not a file", async () => {
    const { store, root } = await open();
    for (const path of ["t/a", "t/d/b", "t/d/e/c", "t2/x"]) await store.write(`${root}/${path}`, bytes(""));
    expect(await sorted(store, `${root}/t`)).toEqual({ files: ["a"], directories: ["d"] });
    expect(await store.exists(`${root}/t/d`)).toBe(false);
    expect(await store.read(`${root}/t/d`, MAX_READ_BYTES)).toBeUndefined();
  });

  test("a listing with sizes counts bytes, and is empty for a missing directory", async () => {
    const { store, root } = await open();
    for (const [path, text] of Object.entries({ a: "é1", empty: "", "d/b": "b" }))
      await store.write(`${root}/t/${path}`, bytes(text));
    const { files, directories } = await store.listSizes(`${root}/t`);
    expect([Object.fromEntries(files), directories]).toEqual([{ a: 3, empty: 0 }, ["d"]]);
    expect(await store.listSizes(`${root}/no`)).toEqual({ files: new Map(), directories: [] });
  });

  test("names that need escaping in URLs or XML are written, listed and deleted as they are", async () => {
    const { store, root } = await open();
    const directory = `${root}/a b+c%2F&`;
    const files = AWKWARD_NAMES.map((name) => `${directory}/${name}`);
    await Promise.all(files.map((file) => store.create(file, bytes(file))));
    expect((await sorted(store, directory)).files).toEqual(AWKWARD_NAMES.toSorted());
    expect((await sorted(store, root)).directories).toEqual(["a b+c%2F&"]);
    expect(await Promise.all(files.map((file) => readText(store, file)))).toEqual(files);
    await store.delete([...files.slice(1), `${directory}/missing`]);
    expect((await sorted(store, directory)).files).toEqual([AWKWARD_NAMES[0]]);
  });

  test("a name cannot climb out of its directory", async () => {
    const { store, root } = await open();
    await store.write(`${root}/other/file`, bytes("kept"));
    const climbing = `${root}/table/../other/file`;
    await expect(store.write(climbing, bytes("lost"))).rejects.toMatchObject({ applied: "no" });
    await expect(store.read(climbing, MAX_READ_BYTES)).rejects.toMatchObject({ name: "StorageError" });
    await expect(store.delete([climbing])).rejects.toMatchObject({ applied: "no" });
    await expect(store.deleteTree(`${root}/table/..`)).rejects.toMatchObject({ applied: "no" });
    expect(await readText(store, `${root}/other/file`)).toBe("kept");
  });

  test("a large tree is listed whole and deleted in steps, and a neighbour that begins alike stays", async () => {
    const { store, root, seed } = await open();
    const names = Array.from({ length: 1_050 }, (_, index) => `file-${index}`);
    await store.write(`${root}/t/deep/er/file`, bytes(""));
    await store.write(`${root}/t2/file`, bytes("kept"));
    for (const name of names) await (seed ?? store.write)(`${root}/t/${name}`, bytes(""));
    expect(await sorted(store, `${root}/t`)).toEqual({ files: names.toSorted(), directories: ["deep"] });

    expect(await store.deleteTree(`${root}/t`)).toBe(false);
    await expect.poll(() => store.deleteTree(`${root}/t`), { timeout: 60_000 }).toBe(true);
    expect(await sorted(store, root)).toEqual({ files: [], directories: ["t2"] });
    expect(await readText(store, `${root}/t2/file`)).toBe("kept");
  });

  test("one file can be spared while its tree is deleted", async () => {
    const { store, root } = await open();
    for (const path of [".mark", ".mark2", "a", "deep/.mark"]) await store.write(`${root}/t/${path}`, bytes(""));
    expect(await store.deleteTree(`${root}/t`, ".mark")).toBe(true);
    expect(await store.list(`${root}/t`)).toEqual({ files: [".mark"], directories: [] });
  });

  test("a directory that was made is there, and empty, until it is deleted", async () => {
    const { store, root } = await open();
    await store.makeDirectory(`${root}/t`);
    await store.makeDirectory(`${root}/t`);
    expect(await store.list(root)).toEqual({ files: [], directories: ["t"] });
    expect(await store.list(`${root}/t`)).toEqual({ files: [], directories: [] });
    expect(await store.deleteTree(`${root}/t`)).toBe(true);
    expect(await store.list(root)).toEqual({ files: [], directories: [] });
  });

  test("the probe passes and leaves nothing behind", async () => {
    const { store, root } = await open();
    await store.makeDirectory(root);
    await probeStore(store, root);
    expect(await store.list(root)).toEqual({ files: [], directories: [] });
    expect(await store.resolve(`${root}/not/yet`)).toBe(`${root}/not/yet`);
  });
}
