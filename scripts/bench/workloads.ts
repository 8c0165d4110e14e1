import { randomUUID } from "node:crypto";
import type { ListPartitionsResponse, ListTablesResponse } from "../../src/generated/types.ts";
import { parseStored, stringifyJson } from "../../src/paimon/json.ts";
import { partitionValue } from "./copies.ts";
import { commitRequest, type Endpoint, headOf, PARTITION_KEY, type Table, tableName } from "./dataset.ts";
import { runWrk, type Tally } from "./wrk.ts";

export const CONNECTIONS = 32;
export const PAGE = 1_000;

/** One round of load, shared out between the addresses of a catalog's processes. It gives a tally for each. */
export type Workload = (urls: readonly string[], seconds: number) => Promise<Tally[]>;

export type TableName = Omit<Table, "id">;

interface ReadJob {
  /** A line of `SUBJECT PATH` for each request. One text, since a Lua file holds only 65,536 constants. */
  readonly reads: string;
  /** A Lua pattern that finds a reply's subject. */
  readonly subject: string;
  /** Text that every reply holds. */
  readonly fragment: string;
}

export function tablePath({ url, prefix }: Endpoint, { database, name }: TableName): string {
  return `${new URL(url).pathname.replace(/\/$/, "")}/v1/${prefix}/databases/${database}/tables/${name}`;
}

export async function readText({ url, token }: Endpoint, path: string): Promise<string> {
  const response = await fetch(new URL(path, url), { headers: { authorization: `Bearer ${token}` } });
  if (!response.ok) throw new Error(`${url} answered ${response.status} to ${path}: ${await response.text()}`);
  return response.text();
}

function reading({ token }: Endpoint, job: ReadJob): Workload {
  return (urls, seconds) => {
    const load = { token, job, seconds, threads: 1, connections: CONNECTIONS / urls.length };
    return Promise.all(urls.map((url) => runWrk({ ...load, url, script: "read" })));
  };
}

const TABLE_READS = {
  getTable: { suffix: "", subject: '"name"%s*:%s*"(t%d+)"', fragment: /"fields"\s*:\s*\[[^\]]+\]/ },
  getSnapshot: { suffix: "/snapshot", subject: '"writer%-(t%d+)"', fragment: /"commitIdentifier"\s*:\s*\d+/ },
};

export function readPaths(endpoint: Endpoint, table: TableName): string[] {
  return Object.values(TABLE_READS).map(({ suffix }) => tablePath(endpoint, table) + suffix);
}

export async function readingTables(
  endpoint: Endpoint,
  operation: keyof typeof TABLE_READS,
  tables: readonly TableName[],
): Promise<Workload> {
  const { suffix, subject, fragment: pattern } = TABLE_READS[operation];
  const paths = tables.map((table) => tablePath(endpoint, table) + suffix);
  const reads = tables.map(({ name }, at) => `${name} ${paths[at]}`).join("\n");
  const fragment = pattern.exec(await readText(endpoint, paths[0] ?? ""))?.[0];
  if (!fragment) throw new Error(`The reply of ${endpoint.url} to ${operation} lacks ${pattern}.`);
  return reading(endpoint, { reads, subject, fragment });
}

/** The first reply must hold just the expected items, and every other one must equal it. */
export async function readingPage<Reply>(
  endpoint: Endpoint,
  path: string,
  itemsOf: (reply: Reply) => unknown,
  expected: (position: number) => string,
  length = PAGE,
): Promise<Workload> {
  const fragment = await readText(endpoint, path);
  if (
    stringifyJson(itemsOf(parseStored(fragment))) !== stringifyJson(Array.from({ length }, (_, at) => expected(at)))
  ) {
    throw new Error(`${endpoint.url} gave a wrong page for ${path}: ${fragment.slice(0, 1_000)}`);
  }
  return reading(endpoint, { reads: `{ ${path}`, subject: "^{", fragment });
}

export function listingTables(endpoint: Endpoint, database: string): Promise<Workload> {
  const path = `${tablePath(endpoint, { database, name: "" }).slice(0, -1)}?maxResults=${PAGE}`;
  return readingPage(endpoint, path, (reply: ListTablesResponse) => reply.tables, tableName);
}

/** Partitions descend, so the last page but one is that below number 2,000. */
export function latePartitionsPath(endpoint: Endpoint, table: TableName): string {
  const query = new URLSearchParams({
    maxResults: `${PAGE}`,
    pageToken: `${PARTITION_KEY}=${partitionValue(2 * PAGE)}`,
  });
  return `${tablePath(endpoint, table)}/partitions?${query}`;
}

export function listingLatePartitions(endpoint: Endpoint, table: TableName): Promise<Workload> {
  return readingPage(
    endpoint,
    latePartitionsPath(endpoint, table),
    (reply: ListPartitionsResponse) => reply.partitions.map(({ spec }) => spec[PARTITION_KEY]),
    (position) => partitionValue(2 * PAGE - 1 - position),
  );
}

/** A commit's body, with gaps that the load script fills. */
function bodyTemplate(table: Table): string {
  return stringifyJson(commitRequest(table, { id: 0, uuid: "@uuid@" }, "@base@")).replace('"id":0', '"id":@id@');
}

/**
 * One writer for each entry of `tables`. Afterwards the heads, read through `endpoint`, must have moved by as many
 * commits as were acknowledged, give or take those that the end of the round cut off.
 */
export function committing(endpoint: Endpoint, tables: readonly Table[], { asksForHead = false } = {}): Workload {
  const distinct = [...new Set(tables)];
  const contended = distinct.length < tables.length;
  const sumOfHeads = async (): Promise<number> =>
    (await Promise.all(distinct.map((table) => headOf(endpoint, table)))).reduce((sum, { id }) => sum + id, 0);

  return async (urls, seconds) => {
    const before = await sumOfHeads();
    const everyone = await Promise.all(
      tables.map(async (table) => {
        const { id: headId, uuid: headUuid } = await headOf(endpoint, table);
        return { path: tablePath(endpoint, table), body: bodyTemplate(table), headId, headUuid };
      }),
    );
    const tallies = await Promise.all(
      urls.map((url, share) => {
        const writers = everyone.filter((_, at) => at % urls.length === share);
        const job = { writers, asksForHead, contended, uuidStart: randomUUID().slice(0, -12) };
        const { length } = writers;
        return runWrk({
          url,
          token: endpoint.token,
          script: "commit",
          job,
          seconds,
          threads: length,
          connections: length,
        });
      }),
    );
    const acknowledged = tallies.reduce((sum, { accepted }) => sum + accepted, 0);
    const landed = (await sumOfHeads()) - before;
    if (landed < acknowledged || landed > acknowledged + tables.length) {
      throw new Error(`${urls[0]} acknowledged ${acknowledged} commits, but ${landed} landed.`);
    }
    return tallies;
  };
}
