import { randomUUID } from "node:crypto";
import { runMove } from "../../src/client/move.ts";
import { utf8 } from "../../src/paimon/json.ts";
import { MAX_READ_BYTES } from "../../src/storage/store.ts";
import { avroFile, record } from "../paimon/manifest/avro-files.ts";
import { inNewCatalog } from "./catalogs.ts";
import type { TestServer } from "./server.ts";
import { newDatabase, newTable } from "./tables.ts";

const LIST = record("list", { _FILE_NAME: "string", _NUM_ADDED_FILES: "long", _NUM_DELETED_FILES: "long" });
const MANIFEST = record("entry", {
  _KIND: "int",
  _PARTITION: "bytes",
  _TOTAL_BUCKETS: "int",
  _FILE: record("file", { _FILE_NAME: "string", _FILE_SIZE: "long", _ROW_COUNT: "long" }),
});

/** Writes and commits data files of four bytes each. The manifest also adds and deletes one that was never written. */
export async function commitFiles(storeOf, table, ...names) {
  const write = (path, content) => storeOf(table.root).write(`${table.root}/${path}`, content);
  const entry = (name, kind = 0) => ({
    _KIND: kind,
    _PARTITION: Buffer.alloc(12),
    _TOTAL_BUCKETS: -1,
    _FILE: { _FILE_NAME: name, _FILE_SIZE: 4n, _ROW_COUNT: 1n },
  });
  const id = randomUUID();
  const entries = [entry("compacted"), ...names.map((name) => entry(name)), entry("compacted", 1)];
  const meta = { _FILE_NAME: `manifest-${id}`, _NUM_ADDED_FILES: names.length + 1, _NUM_DELETED_FILES: 1 };
  for (const name of names) await write(`bucket-0/${name}`, utf8.encode("rows"));
  await write(`manifest/manifest-${id}`, avroFile(MANIFEST, entries));
  await write(`manifest/base-${id}`, avroFile(LIST, []));
  await write(`manifest/delta-${id}`, avroFile(LIST, [meta]));
  return table.commit([], { baseManifestList: `base-${id}`, deltaManifestList: `delta-${id}` });
}

/** A catalog with one written table in `from`, and the means to copy it to `to`. */
export async function movingScene(server: TestServer, places = {}) {
  const fresh = () => `${server.platform.warehouse}-${randomUUID()}`;
  const { from = fresh(), to = fresh(), storeOf = server.storeOf } = places;
  const api = await inNewCatalog(server.admin, { warehouse: from });
  const database = await newDatabase(api, "shop");
  const table = await newTable(server, {}, database, "orders");
  await commitFiles(storeOf, table, "data-1", "data-2");

  /** Every file's content, by its path below the root. */
  async function contents(root, prefix = "") {
    const { files, directories } = await storeOf(root).list(`${root}/${prefix}`.slice(0, -1));
    const found = {};
    for (const name of files)
      found[prefix + name] = await storeOf(root).read(`${root}/${prefix}${name}`, MAX_READ_BYTES);
    for (const name of directories) Object.assign(found, await contents(root, `${prefix}${name}/`));
    return found;
  }
  const copied = (location) => to + location.slice(from.length);
  return {
    ...{ from, to, api, database, table, contents, copied },
    async copy(wanted = (_path) => true) {
      for (const [path, content] of Object.entries(await contents(from)))
        if (wanted(path)) await storeOf(to).write(`${to}/${path}`, content);
    },
    write: (location, text) => storeOf(location).write(location, utf8.encode(text)),
    remove: (location) => storeOf(location).delete([location]),
    async loseSource() {
      while (!(await storeOf(from).deleteTree(from)));
    },
    move: (request = {}, caller = api) => runMove(caller.call, api.path.catalog, { to, ...request }),
    warehouses: async () =>
      (await api.call("listWarehouses")).warehouses
        .filter(({ catalog }) => catalog === api.path.catalog)
        .map(({ location, state }) => [location, state]),
  };
}
