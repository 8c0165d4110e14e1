import { parquetReadObjects } from "hyparquet";
import { manifestReader } from "../../src/catalog/statistics/read.ts";
import { groupBy } from "../../src/expression/groups.ts";
import { liveFiles } from "../../src/paimon/manifest/data-files.ts";
import { deletedPositions, vectorAt, vectorFiles } from "../../src/paimon/manifest/deletion-vectors.ts";
import { rowNamer } from "../../src/paimon/manifest/statistics.ts";
import { compileTransform } from "../../src/paimon/predicate/evaluate.ts";
import { readTransform, resolverOf } from "../../src/paimon/predicate/transform.ts";
import { readLeaf } from "../../src/paimon/predicate/tree.ts";
import { MAX_READ_BYTES } from "../../src/storage/store.ts";
import { writerOf } from "../iceberg/paimon-table.ts";
import { openTable } from "./tables.ts";

/** The live files of an append table as this caller is shown it, each with its path and its rows. */
export async function scanFiles(server, api) {
  const table = await openTable(server, api);
  const { schema } = await api.call("getTable");
  const snapshot = (await table.latest())?.snapshot;
  if (!snapshot) return [];
  const store = server.storeOf(table.root);
  const manifests = { read: manifestReader({ store, root: table.root }), avro: server.services.readAvro };
  const deleted = new Map();
  for await (const { name, vectors } of vectorFiles(snapshot, manifests)) {
    const index = await store.read(`${table.root}/index/${name}`, MAX_READ_BYTES);
    for (const { dataFile, offset } of vectors)
      deleted.set(dataFile, new Set(deletedPositions(vectorAt(index, offset, name), name)));
  }
  const files = [];
  for await (const { name, partition, schemaId } of liveFiles(snapshot, manifests)) {
    const path = [rowNamer(schema)(partition).name, "bucket-0", name].filter(Boolean).join("/");
    const written = JSON.parse(await table.files.read(`schema/schema-${schemaId}`)).fields;
    const stored = await parquetReadObjects({
      file: new Uint8Array(await store.read(`${table.root}/${path}`, MAX_READ_BYTES)).buffer,
    });
    const valueIn = (row, { id }) => row[written.find((field) => field.id === id)?.name] ?? null;
    const rows = stored
      .filter((_, at) => !deleted.get(name)?.has(at))
      .map((row) => Object.fromEntries(schema.fields.map((field) => [field.name, valueIn(row, field)])));
    files.push({ path, rows });
  }
  return files;
}

function rowTest(node, resolve) {
  if (node.kind === "COMPOUND") {
    const children = node.children.map((child) => rowTest(child, resolve));
    return (values) => children[node.function === "AND" ? "every" : "some"]((child) => child(values));
  }
  const { transform, test } = readLeaf(node, resolve);
  return (values) => test(compileTransform(transform)(values));
}

/** What an engine that applies rules reads. It holds for an append table. */
export async function readWithRules(server, api, select = undefined) {
  const { fields } = (await api.call("getTable")).schema;
  const names = select ?? fields.map(({ name }) => name);
  const { filter = [], columnMasking = {} } = await api.call("authTableQuery", { body: { select: names } });
  const resolve = resolverOf(fields);
  const tests = filter.map((json) => rowTest(JSON.parse(json), resolve));
  const shown = (name, values) =>
    columnMasking[name]
      ? compileTransform(readTransform(JSON.parse(columnMasking[name]), resolve))(values)
      : values[resolve(name).index];
  return (await scanFiles(server, api))
    .flatMap(({ rows }) => rows.map((row) => fields.map(({ name }) => row[name])))
    .filter((values) => tests.every((test) => test(values)))
    .map((values) => Object.fromEntries(names.map((name) => [name, shown(name, values)])));
}

/** `INSERT OVERWRITE copy SELECT … FROM source`, with a file for each partition. */
export async function insertOverwrite(server, copy, sql) {
  const columns = [.../SELECT (.*) FROM/s.exec(sql)[1].matchAll(/`((?:[^`]|``)+)`/g)];
  const select = columns.map(([, name]) => name.replaceAll("``", "`"));
  const rows = await readWithRules(server, copy.at({ table: "source" }), select);
  const { partitionKeys } = (await copy.call("getTable")).schema;
  const writer = writerOf(server, copy);
  const add = [];
  for (const some of groupBy(rows, (row) => JSON.stringify(partitionKeys.map((key) => row[key]))).values())
    add.push(await writer.file(some));
  await writer.commit({ add, commitKind: "OVERWRITE" });
}
