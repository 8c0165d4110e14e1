import { randomUUID } from "node:crypto";
import { deflateRawSync } from "node:zlib";
import avro from "avsc";
import { parquetWriteBuffer } from "hyparquet-writer";
import { container, LONG, record } from "../paimon/manifest/avro-files.ts";
import { added, FIELDS, newTable } from "../support/tables.ts";

// Writes tables as Paimon's clients do, with real manifests and Parquet files. Partition keys are text.

const optional = (type) => ["null", type];
const statistics = (name) => record(name, { _MIN_VALUES: "bytes", _MAX_VALUES: "bytes" });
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
  _FILE: record("file", {
    _FILE_NAME: "string",
    _FILE_SIZE: "long",
    _ROW_COUNT: "long",
    _SCHEMA_ID: "long",
    _LEVEL: "int",
    _CREATION_TIME: "long",
    _DELETE_ROW_COUNT: "long",
    _EXTERNAL_PATH: optional("string"),
    ...{ _MIN_KEY: "bytes", _MAX_KEY: "bytes", _KEY_STATS: statistics("keys"), _VALUE_STATS: statistics("values") },
    ...{ _MIN_SEQUENCE_NUMBER: "long", _MAX_SEQUENCE_NUMBER: "long", _EXTRA_FILES: { type: "array", items: "string" } },
    _VALUE_STATS_COLS: { type: "array", items: "string" },
  }),
});
const INDEX = record("index", {
  _KIND: "int",
  _PARTITION: "bytes",
  _BUCKET: "int",
  _INDEX_TYPE: "string",
  _FILE_NAME: "string",
  _DELETIONS_VECTORS_RANGES: {
    type: "array",
    items: record("range", { f0: "string", f1: "int", f2: "int", _CARDINALITY: optional("long") }),
  },
});

const typeHook = (node) => (node === "long" ? LONG : undefined);
const TYPES = new Map([LIST, MANIFEST, INDEX].map((schema) => [schema, avro.Type.forSchema(schema, { typeHook })]));

function avroFile(schema, records) {
  const blocks = [];
  for (let from = 0; from < records.length; from += 500) {
    const some = records.slice(from, from + 500).map((value) => TYPES.get(schema).toBuffer(value));
    blocks.push([some.length, deflateRawSync(Buffer.concat(some))]);
  }
  return container(schema, "deflate", blocks);
}

function binaryRow(texts) {
  const fixed = Buffer.alloc(12 + 8 * texts.length);
  fixed.writeInt32BE(texts.length);
  let offset = fixed.length - 4;
  for (const [at, text] of texts.entries()) {
    if (text === null) fixed[5] |= 1 << at;
    else fixed.writeBigUInt64LE((BigInt(offset) << 32n) | BigInt(Buffer.byteLength(text)), 12 + 8 * at);
    offset += Buffer.byteLength(text ?? "");
  }
  return Buffer.concat([fixed, Buffer.from(texts.join(""))]);
}

const NO_ROW = binaryRow([]);
const NO_BOUNDS = { _MIN_VALUES: NO_ROW, _MAX_VALUES: NO_ROW };
const NO_STATISTICS = {
  ...{ _MIN_KEY: NO_ROW, _MAX_KEY: NO_ROW, _KEY_STATS: NO_BOUNDS, _VALUE_STATS: NO_BOUNDS, _VALUE_STATS_COLS: [] },
  ...{ _MIN_SEQUENCE_NUMBER: 0, _MAX_SEQUENCE_NUMBER: 0, _EXTRA_FILES: [] },
};

const timestamp = (unit) => ({ type: "INT64", logical_type: { type: "TIMESTAMP", isAdjustedToUTC: false, unit } });
const STORED = {
  INT: { type: "INT32" },
  BIGINT: { type: "INT64" },
  DOUBLE: { type: "DOUBLE" },
  STRING: { type: "BYTE_ARRAY", converted_type: "UTF8" },
  "VARCHAR(5)": { type: "BYTE_ARRAY", converted_type: "UTF8" },
  "DECIMAL(18, 2)": { type: "INT64", converted_type: "DECIMAL", precision: 18, scale: 2 },
  "TIME(3)": { type: "INT32", converted_type: "TIME_MILLIS" },
  "TIMESTAMP(3)": timestamp("MILLIS"),
  "TIMESTAMP(6)": timestamp("MICROS"),
};

/** @param idOf A field's id in the footer. Java writes the schema's, and pypaimon none. */
export function parquetFile(fields, rows, idOf = ({ id }) => id, codec = "SNAPPY") {
  const columns = fields.map((field) => ({
    name: field.name,
    repetition_type: "OPTIONAL",
    field_id: idOf(field),
    ...STORED[field.type.replace(" NOT NULL", "")],
  }));
  const columnData = fields.map(({ name }) => ({ name, data: rows.map((row) => row[name] ?? null) }));
  const schema = [{ name: "table", num_children: fields.length }, ...columns];
  return new Uint8Array(
    parquetWriteBuffer({ schema, columnData, rowGroupSize: 100_000, codec, compressors: { LZ4: (page) => page } }),
  );
}

export const NO_IDS = () => undefined;

/** A 32-bit deletion vector of positions below 65,536, with its length and room for its checksum. */
function vectorOf(positions) {
  const vector = Buffer.alloc(28 + 2 * positions.length);
  vector.writeInt32BE(vector.length - 8);
  vector.writeInt32BE(1_581_511_376, 4);
  for (const [at, value] of [12_346, 1, (positions.length - 1) << 16, 16].entries())
    vector.writeUInt32LE(value, 8 + 4 * at);
  for (const [at, position] of positions.entries()) vector.writeUInt16LE(position, 24 + 2 * at);
  return vector;
}

/** A writer for an open table or branch. It begins from the given state, which `commit` also returns. */
export function writerOf(server, table, start = { manifests: [], live: [], indexManifest: null }) {
  const store = server.storeOf(table.root);
  const put = (path, content) => store.write(`${table.root}/${path}`, content);
  const putAvro = async (schema, records) => {
    const [name, content] = [`manifest-${randomUUID()}`, avroFile(schema, records)];
    await put(`manifest/${name}`, content);
    return { name, size: content.length };
  };
  const entry = (_KIND) => (file) => ({
    _KIND,
    _PARTITION: file.partition,
    _BUCKET: file.bucket,
    _TOTAL_BUCKETS: 1,
    _FILE: {
      _FILE_NAME: file.name,
      _FILE_SIZE: file.size,
      _ROW_COUNT: file.rows.length,
      _SCHEMA_ID: file.schemaId,
      _LEVEL: file.level,
      _CREATION_TIME: file.created,
      _DELETE_ROW_COUNT: file.deleteRows ?? 0,
      _EXTERNAL_PATH: file.externalPath ?? null,
      ...NO_STATISTICS,
    },
  });
  async function manifestOf(add, remove = []) {
    const { name, size } = await putAvro(MANIFEST, [...remove.map(entry(1)), ...add.map(entry(0))]);
    return { _FILE_NAME: name, _FILE_SIZE: size, _NUM_ADDED_FILES: add.length, _NUM_DELETED_FILES: remove.length };
  }

  /** One index file for each data file, from `[file, positions]` pairs. A third member, null, leaves the count out. */
  async function indexOf(vectors) {
    const records = [];
    for (const [file, positions, _CARDINALITY = positions.length] of vectors) {
      const [_FILE_NAME, vector] = [`index-${randomUUID()}`, vectorOf(positions)];
      await put(`index/${_FILE_NAME}`, Buffer.concat([Buffer.of(1), vector]));
      const _DELETIONS_VECTORS_RANGES = [{ f0: file.name, f1: 1, f2: vector.length - 8, _CARDINALITY }];
      const place = { _PARTITION: file.partition, _BUCKET: file.bucket };
      records.push({ _KIND: 0, ...place, _INDEX_TYPE: "DELETION_VECTORS", _FILE_NAME, _DELETIONS_VECTORS_RANGES });
    }
    return (await putAvro(INDEX, records)).name;
  }

  const writer = {
    ...table,
    state: start,

    /** Describes a file of the partition of its first row, without writing it. */
    describe({ schema, schemaId }, rows, size, more = {}) {
      const values = schema.partitionKeys.map((key) => rows[0][key] ?? null);
      const folders = schema.partitionKeys.map((key, at) => `${key}=${values[at] ?? "__DEFAULT_PARTITION__"}/`);
      const file = { name: `data-${randomUUID()}-0.parquet`, bucket: 0, level: 0, created: Date.now(), ...more };
      const path = `${folders.join("")}bucket-${file.bucket}/${file.name}`;
      return { schemaId, rows, size, partition: binaryRow(values), path, ...file };
    },

    /** Writes a data file under the current schema. */
    async file(rows, { idOf, fields, codec, ...more } = {}) {
      const definition = await table.call("getTable");
      const content = parquetFile(fields ?? definition.schema.fields, rows, idOf, codec);
      const file = writer.describe(definition, rows, content.length, more);
      await put(file.path, content);
      return file;
    },

    /** @param merge Rewrites the earlier manifests as one, as writers do every 30 commits. */
    async commit({ add = [], remove = [], vectors, merge = false, ...more } = {}) {
      const before = writer.state;
      const base = merge ? [await manifestOf(before.live)] : before.manifests;
      const delta = add.length + remove.length > 0 ? [await manifestOf(add, remove)] : [];
      const gone = new Set(remove);
      const live = [...before.live.filter((file) => !gone.has(file)), ...add];
      const indexManifest = vectors ? await indexOf(vectors) : before.indexManifest;
      const rowsOf = (files) => files.reduce((sum, { rows }) => sum + rows.length, 0);
      const { schemaId, schema } = await table.call("getTable");
      const spec = Object.fromEntries(schema.partitionKeys.map((key) => [key, "all"]));
      const { snapshot } = await table.commit([added(spec, add.length - remove.length)], {
        schemaId,
        baseManifestList: (await putAvro(LIST, base)).name,
        deltaManifestList: (await putAvro(LIST, delta)).name,
        indexManifest,
        commitKind: remove.length > 0 ? "COMPACT" : "APPEND",
        timeMillis: server.services.now(),
        totalRecordCount: rowsOf(live),
        deltaRecordCount: rowsOf(add) - rowsOf(remove),
        ...more,
      });
      writer.state = { manifests: [...base, ...delta], live, indexManifest, snapshot };
      return writer.state;
    },

    /** Writes one file and commits it. */
    async append(rows, options = {}) {
      const file = await writer.file(rows, options);
      await writer.commit({ add: [file] });
      return file;
    },
  };
  return writer;
}

export async function paimonTable(server, schema = {}, api = server.admin) {
  return writerOf(server, await newTable(server, { fields: FIELDS, ...schema }, api));
}
