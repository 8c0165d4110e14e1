import { afterAll } from "vitest";
import type { Api } from "../../../support/api.ts";
import { openSql, paimonOptions } from "../sql.ts";
import { usePython } from "./python.ts";

export interface Query {
  where?: [column: string, sign: "=" | ">" | "IS NULL", value?: string | number];
  count?: true;
  limit?: number;
  /** One of the copy's. */
  snapshot?: number;
  /** Table options, for the clients that take any. */
  options?: Record<string, string>;
}

export const nameOf = ({ path }: Api) => `${path.database}.${path.table}`;
const addressOf = ({ url, path, token }: Api) => [url, path.catalog, token];

/** Rows as sorted lines, in which null is empty. */
export const lines = (rows: unknown[][]) => rows.map((row) => row.map((value) => value ?? "").join()).sort();

function select(source: string, { where, count, limit }: Query) {
  const [column, sign, value = ""] = where ?? [];
  const test = where ? ` WHERE ${column} ${sign} ${value && typeof value === "string" ? `'${value}'` : value}` : "";
  return `SELECT ${count ? "count(*)" : "*"} FROM ${source}${test}${limit ? ` LIMIT ${limit}` : ""}`;
}

const versionOf = ({ snapshot }: Query) => (snapshot ? ` VERSION AS OF ${snapshot}` : "");

function tableOptions({ options, snapshot }: Query, pair: (key: string, value: string) => string) {
  const all = Object.entries({ ...options, ...(snapshot && { "scan.snapshot-id": String(snapshot) }) });
  return all.map(([key, value]) => pair(key, value)).join(", ");
}

/** Flink tries `a.b` as a column of a table in the current database, and is refused if the caller may not list that. */
export async function openIn(engine: string, caller: Api) {
  const session = await openSql(engine, caller);
  await session.run(`USE ${caller.path.database}`);
  return session;
}

/** Every client, under its default settings. Each caller keeps one session in each, as a user would. */
export function useClients() {
  const { env } = process;
  const paimonScript = new URL("paimon_clients.py", import.meta.url);
  const python = {
    "2.1": usePython(env.LAKEWARD_TEST_PYTHON, paimonScript),
    "1.4": usePython(env.LAKEWARD_TEST_PYTHON_1_4, paimonScript),
    "1.3": usePython(env.LAKEWARD_TEST_PYTHON_1_3, paimonScript),
  };
  const iceberg = usePython(env.LAKEWARD_TEST_PYTHON_ICEBERG, new URL("iceberg_clients.py", import.meta.url));

  const sessions = new Map();
  afterAll(() => Promise.all([...sessions.values()].map(async (session) => (await session).close())));
  const keyOf = (engine: string, caller: Api) => [engine, ...addressOf(caller), caller.path.database].join();
  async function closeSession(engine: string, caller: Api) {
    await (await sessions.get(keyOf(engine, caller))).close();
    sessions.delete(keyOf(engine, caller));
  }
  async function sql(engine: string, caller: Api, statement: string) {
    const key = keyOf(engine, caller);
    if (!sessions.has(key)) sessions.set(key, openIn(engine, caller));
    // A session runs one statement at a time.
    const free = sessions.get(key);
    const result = free.then((session) => session.run(statement));
    sessions.set(
      key,
      Promise.allSettled([result]).then(() => free),
    );
    return result;
  }

  const pypaimon = (release) => (table, query) =>
    python[release]("pypaimon", paimonOptions(table), nameOf(table), query);
  const rust = (caller: Api, statement: string) => python["2.1"]("rust", paimonOptions(caller), statement);

  const readers: Record<string, (table: Api, query: Query) => Promise<unknown[][]>> = {
    Spark(table, query) {
      const options = tableOptions({ options: query.options }, (key, value) => `'${key}' = '${value}'`);
      return sql(
        "spark",
        table,
        select(`${nameOf(table)}${versionOf(query)}${options && ` WITH (${options})`}`, query),
      );
    },
    Flink(table, query) {
      const options = tableOptions(query, (key, value) => `'${key}' = '${value}'`);
      return sql("flink", table, select(`${table.path.table}${options && ` /*+ OPTIONS(${options}) */`}`, query));
    },
    "pypaimon 2.1": pypaimon("2.1"),
    "pypaimon 1.4": pypaimon("1.4"),
    "pypaimon 1.3": pypaimon("1.3"),
    Rust: (table, query) => rust(table, select(`${nameOf(table)}${versionOf(query)}`, query)),
    Daft: (table, query) => python["2.1"]("daft", paimonOptions(table), nameOf(table), query),
    PyIceberg: (table, query) => iceberg("pyiceberg", addressOf(table), nameOf(table), query),
    async DuckDB(table, query) {
      const id = query.snapshot && (await iceberg("snapshot_id", addressOf(table), nameOf(table), query.snapshot));
      const version = id ? ` AT (VERSION => ${id})` : "";
      return iceberg("duckdb", addressOf(table), select(`lake.${nameOf(table)}${version}`, query));
    },
    async preview(table, query) {
      const { rows, cutShortBy } = await table.call("previewTable", { query: { limit: query.limit } });
      // A busy machine can run out of the preview's time.
      return cutShortBy === "time" ? readers.preview(table, query) : rows;
    },
  };

  return {
    read: async (client: string, table: Api, query: Query = {}) => lines(await readers[client](table, query)),
    sql,
    closeSession,
    rust,
    /** A function of paimon_clients.py that takes the catalog's options and the table's name. */
    pypaimon: (release: string, call: string, table: Api, ...rest) =>
      python[release](call, paimonOptions(table), nameOf(table), ...rest),
  };
}

/** pypaimon 1.3 fetches keys only for OSS, so it is not among these. */
export const ON_MINIO = [
  "Spark",
  "Flink",
  "pypaimon 2.1",
  "pypaimon 1.4",
  "Rust",
  "Daft",
  "PyIceberg",
  "DuckDB",
  "preview",
];
