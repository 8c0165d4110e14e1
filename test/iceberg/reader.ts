import avro from "avsc";
import { parquetMetadata, parquetReadObjects } from "hyparquet";
import { MAX_READ_BYTES } from "../../src/storage/store.ts";
import { collect, LONG } from "../paimon/manifest/avro-files.ts";
import { icebergOf, tablePath } from "./client.ts";

// A small Iceberg reader, on another Avro library than the server's. It knows only what the specification says.

export const PYICEBERG = { "user-agent": "PyIceberg/0.12.0" };

export function readerOf(server, table, { url, token } = server.admin, headers = PYICEBERG) {
  const store = server.storeOf(table.root);
  const send = () => icebergOf({ url, token }).get(tablePath(table), headers);
  const parquet = async (location) => new Uint8Array(await store.read(location, MAX_READ_BYTES)).buffer;

  async function records(location) {
    const parseHook = (schema) =>
      avro.Type.forSchema(schema, { typeHook: (node) => (node === "long" ? LONG : undefined) });
    return collect(
      new avro.streams.BlockDecoder({ parseHook }).end(Buffer.from(await store.read(location, MAX_READ_BYTES))),
    );
  }

  async function load() {
    const { status, body } = await send();
    if (status !== 200) throw new Error(body.error.message);
    return body.metadata;
  }

  /** @param version A ref's name, or Paimon's id of a snapshot. */
  function snapshotOf({ refs, snapshots }, version = "main") {
    return snapshots.find((one) =>
      typeof version === "number"
        ? one.summary["paimon-snapshot-id"] === String(version)
        : one["snapshot-id"] === refs[version]?.["snapshot-id"],
    );
  }

  async function files(metadata, version = "main") {
    const manifests = await records(snapshotOf(metadata, version)["manifest-list"]);
    const entries = await Promise.all(manifests.map(({ manifest_path }) => records(manifest_path)));
    return { manifests, all: entries.flat().map(({ data_file }) => data_file) };
  }

  /** Under the current schema, in the order of the first column. */
  async function rows(version = "main", loaded = undefined) {
    const metadata = loaded ?? (await load());
    const { fields } = metadata.schemas.find((one) => one["schema-id"] === metadata["current-schema-id"]);
    const mapping = JSON.parse(metadata.properties["schema.name-mapping.default"] ?? "[]");
    const { all } = await files(metadata, version);
    const deleted = new Set();
    for (const { file_path } of all.filter(({ content }) => content === 1)) {
      for (const row of await parquetReadObjects({ file: await parquet(file_path) }))
        deleted.add(`${row.file_path} ${row.pos}`);
    }
    const found = [];
    for (const { file_path } of all.filter(({ content }) => content === 0)) {
      const file = await parquet(file_path);
      const idOf = ({ name, field_id }) => field_id ?? mapping.find(({ names }) => names.includes(name))?.["field-id"];
      const names = new Map(
        parquetMetadata(file)
          .schema.slice(1)
          .map((column) => [idOf(column), column.name]),
      );
      const kept = (await parquetReadObjects({ file })).filter((_, at) => !deleted.has(`${file_path} ${at}`));
      found.push(
        ...kept.map((row) => Object.fromEntries(fields.map(({ id, name }) => [name, row[names.get(id)] ?? null]))),
      );
    }
    return found.sort((a, b) => Number(a[fields[0].name]) - Number(b[fields[0].name]));
  }

  return {
    send,
    load,
    records,
    files,
    rows,
    snapshotOf,
    ids: async (version = "main", loaded = undefined) => (await rows(version, loaded)).map(({ id }) => Number(id)),
    history: async () =>
      (await load()).snapshots.map(({ summary }) => Number(summary["paimon-snapshot-id"])).sort((a, b) => a - b),
  };
}

export const withIds = (...ids) => ids.map((id) => ({ id: BigInt(id), name: `n${id}`, dt: "a" }));
