import { randomUUID } from "node:crypto";
import { utf8 } from "../../src/paimon/json.ts";
import { emptyManifestList } from "../../src/paimon/manifest/index.ts";
import { MAX_READ_BYTES } from "../../src/storage/store.ts";
import type { Api } from "./api.ts";
import type { TestServer } from "./server.ts";

export const FIELDS = [
  { id: 0, name: "id", type: "BIGINT" },
  { id: 1, name: "name", type: "STRING" },
  { id: 2, name: "dt", type: "STRING" },
];

export function uniqueName(prefix) {
  return `${prefix}_${randomUUID().slice(0, 8)}`;
}

/** The API, with a new database in its path. */
export async function newDatabase(api: Api, name = uniqueName("db")) {
  await api.call("createDatabase", { body: { name } });
  return api.at({ database: name });
}

/** A snapshot as a 2.x client's batch commit makes it. Its manifests do not exist. */
export function snapshot(id, more = {}) {
  const lists = `manifest-list-${randomUUID()}`;
  return {
    version: 3,
    uuid: randomUUID(),
    id,
    schemaId: 0,
    baseManifestList: `${lists}-0`,
    deltaManifestList: `${lists}-1`,
    commitUser: "writer",
    commitIdentifier: 9223372036854775807n,
    commitKind: "APPEND",
    timeMillis: 1_800_000_000_000 + id,
    totalRecordCount: id * 10,
    deltaRecordCount: 10,
    ...more,
  };
}

/** A commit's statistics for one partition: `files` files of 100 bytes and 10 records each. */
export function added(spec, files = 1, time = 1_000) {
  const counts = { recordCount: files * 10, fileSizeInBytes: files * 100, fileCount: files };
  return { spec, ...counts, lastFileCreationTime: time, totalBuckets: 1 };
}

/** An existing table, or a branch of one, and what a writer does with it. */
export async function openTable(server: TestServer, api: Api) {
  const { id, path: root } = await api.call("getTable");
  const store = server.storeOf(root);
  const latest = () =>
    api.call("getLatestSnapshot").then(
      (reply) => reply.snapshot,
      (error) => (error.resourceType === "SNAPSHOT" ? undefined : Promise.reject(error)),
    );
  /** The body of a commit on top of the present head. */
  async function nextCommit(statistics = [], more = {}) {
    const head = (await latest())?.snapshot;
    return {
      tableId: id,
      baseSnapshotUuid: head?.uuid ?? null,
      snapshot: snapshot((head?.id ?? 0) + 1, more),
      statistics,
    };
  }
  return {
    ...api,
    id,
    root,
    latest,
    nextCommit,
    send: async (body) => (await api.call("commitTable", { body })).success,
    /** Commits on top of the head, and returns the body that did. */
    async commit(statistics = [], more = {}) {
      const body = await nextCommit(statistics, more);
      if (!(await api.call("commitTable", { body })).success) throw new Error("The commit was refused");
      return body;
    },
    /** The same, with manifest lists that exist and name no files. */
    async commitReadable(statistics = [], more = {}) {
      const body = await nextCommit(statistics, more);
      for (const list of [body.snapshot.baseManifestList, body.snapshot.deltaManifestList])
        await store.write(`${root}/manifest/${list}`, emptyManifestList());
      if (!(await api.call("commitTable", { body })).success) throw new Error("The commit was refused");
      return body;
    },
    alter: (...changes) => api.call("alterTable", { body: { changes } }),
    onBranch: (branch) => openTable(server, api.at({ table: `${api.path.table}$branch_${branch}` })),
    /** Its files, by paths relative to the table's directory. */
    files: {
      read: (path) => store.read(`${root}/${path}`, MAX_READ_BYTES).then((bytes) => bytes && utf8.decode(bytes)),
      write: (path, text) => store.write(`${root}/${path}`, utf8.encode(text)),
      delete: (...paths) => store.delete(paths.map((path) => `${root}/${path}`)),
      list: async (folder) => (await store.list(`${root}/${folder}`)).files.sort(),
    },
  };
}

/** Creates a table, in a new database unless `api` has one in its path. */
export async function newTable(server: TestServer, schema = {}, api = server.admin, name = uniqueName("t")) {
  const database = api.path.database ? api : await newDatabase(api);
  const identifier = { database: database.path.database, object: name };
  await database.call("createTable", { body: { identifier, schema: { fields: FIELDS, ...schema } } });
  return openTable(server, database.at({ table: name }));
}
