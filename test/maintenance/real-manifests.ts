import { randomUUID } from "node:crypto";
import { avroFile, record } from "../paimon/manifest/avro-files.ts";
import { added } from "../support/tables.ts";

const LIST = record("list", {
  _FILE_NAME: "string",
  _FILE_SIZE: "long",
  _NUM_ADDED_FILES: "long",
  _NUM_DELETED_FILES: "long",
});
const MANIFEST = record("entry", {
  _KIND: "int",
  _PARTITION: "bytes",
  _BUCKET: "int",
  _TOTAL_BUCKETS: "int",
  _FILE: record("file", { _FILE_SIZE: "long", _ROW_COUNT: "long", _LEVEL: "int" }),
});

/** A partition whose `dt` is one letter, or none. */
const rowOf = ({ dt }) =>
  dt
    ? Buffer.from(`000000010000000000000000${Buffer.from(dt).toString("hex")}00000000000081`, "hex")
    : Buffer.alloc(12);

/** Commits a head whose manifests, one for each file, add these files: `{bucket, level, deleted, dt, buckets}`. */
export async function commitFiles(server, table, files, { spec = {}, manifestBytes = 500, ...more } = {}) {
  const write = async (schema, records) => {
    const name = `manifest-${randomUUID()}`;
    await server.storeOf(table.root).write(`${table.root}/manifest/${name}`, avroFile(schema, records));
    return name;
  };
  const manifests = [];
  for (const { bucket = 0, level = 0, deleted = false, dt = spec.dt, buckets = 1 } of files) {
    const _FILE = { _FILE_SIZE: 100, _ROW_COUNT: 10, _LEVEL: level };
    const entry = {
      _KIND: deleted ? 1 : 0,
      _PARTITION: rowOf({ dt }),
      _BUCKET: bucket,
      _TOTAL_BUCKETS: buckets,
      _FILE,
    };
    const _FILE_NAME = await write(MANIFEST, [entry]);
    manifests.push({ _FILE_NAME, _FILE_SIZE: manifestBytes, _NUM_ADDED_FILES: 1, _NUM_DELETED_FILES: 0 });
  }
  const live = files.reduce((sum, { deleted }) => sum + (deleted ? -1 : 1), 0);
  const before = Number((await table.latest())?.fileCount ?? 0);
  const lists = { baseManifestList: await write(LIST, manifests), deltaManifestList: await write(LIST, []) };
  await table.commit([added(spec, live - before)], { ...lists, timeMillis: Date.now(), ...more });
  return manifests.map(({ _FILE_NAME }) => _FILE_NAME);
}

export const times = (length, item = () => ({})) => Array.from({ length }, (_, at) => item(at));
