/** The tables that every catalog under test is given, through Paimon's own routes. */
import { randomUUID } from "node:crypto";
import { bearer } from "../../src/client/auth.ts";
import { type Client, createClient } from "../../src/client/client.ts";
import type { CommitTableRequest, PartitionSpec, Schema } from "../../src/generated/types.ts";
import { emptyManifestList } from "../../src/paimon/manifest/index.ts";
import { diskStore } from "../../src/runtime/disk-store.ts";
import type { Store } from "../../src/storage/store.ts";

/** A catalog as one caller reaches it. */
export interface Endpoint {
  readonly url: string;
  readonly token: string;
  readonly prefix: string;
}

export interface Table {
  readonly database: string;
  readonly name: string;
  readonly id: string;
}

export interface Head {
  readonly id: number;
  readonly uuid: string;
}

const COLUMNS = {
  order_id: "BIGINT NOT NULL",
  customer_id: "BIGINT",
  status: "STRING",
  total: "DECIMAL(18, 2)",
  currency: "VARCHAR(3)",
  quantity: "INT",
  country: "STRING",
  channel: "STRING",
  is_gift: "BOOLEAN",
  ordered_at: "TIMESTAMP(3)",
  shipped_at: "TIMESTAMP(3)",
  day: "STRING",
};

export const PARTITION_KEY = "day";

function schema(partitionKeys: string[]): Schema {
  return {
    fields: Object.entries(COLUMNS).map(([name, type], id) => ({ id, name, type })),
    partitionKeys,
    primaryKeys: [],
    options: { "file.format": "parquet", "snapshot.num-retained.max": "100" },
    comment: "Orders, as the shop's change stream delivers them",
  };
}

/** All of one length, so that they sort by number. */
export function tableName(number: number): string {
  return `t${String(number).padStart(6, "0")}`;
}

export function clientOf({ url, token }: Pick<Endpoint, "url" | "token">): Client {
  return createClient({ uri: url, auth: bearer(token) });
}

export function pathTo({ prefix }: Endpoint, table: Table): { prefix: string; database: string; table: string } {
  return { prefix, database: table.database, table: table.name };
}

const EMPTY_LIST = emptyManifestList();

function manifestList({ id }: Table, number: number): string {
  return `manifest-list-${id}-${number}`;
}

/** A commit reads no manifest, but a check of health does. Every snapshot of the table names these two empty lists. */
export async function writeManifests(endpoint: Endpoint, table: Table, store: Store = diskStore()): Promise<void> {
  const { path } = await clientOf(endpoint).call("getTable", { path: pathTo(endpoint, table) });
  for (const number of [0, 1]) await store.write(`${path}/manifest/${manifestList(table, number)}`, EMPTY_LIST);
}

/** Checks these tables now. The sweep would spread that over minutes. */
export async function settleHealth(admin: Endpoint, tables: readonly Table[]): Promise<void> {
  const { call } = clientOf(admin);
  const catalog = admin.prefix;
  // A list first takes in the changes so far, which would otherwise make the tables due again.
  await call("listHealth", { path: { catalog } });
  for (const table of tables) {
    const { findings } = await call("getTableHealth", { path: { catalog, ...pathTo(admin, table) } });
    const obstacle = findings.find(({ severity }) => severity !== "warning");
    if (obstacle) throw new Error(`The check of ${table.name} did not run whole: ${obstacle.detail}`);
  }
}

/** The partitions of a commit that gives an unpartitioned table the finding `smallFiles`. */
export const MANY_FILES: readonly PartitionSpec[] = Array.from({ length: 30 }, () => ({}));

/** A batch commit of one file to each partition, as Java 2.x sends it. */
export function commitRequest(
  table: Table,
  { id, uuid }: Head,
  baseSnapshotUuid: string | null,
  specs: readonly PartitionSpec[] = [{}],
): CommitTableRequest {
  const timeMillis = Date.now();
  const file = { recordCount: 1_000, fileSizeInBytes: 64_000, fileCount: 1, lastFileCreationTime: timeMillis };
  return {
    tableId: table.id,
    baseSnapshotUuid,
    snapshot: {
      version: 3,
      uuid,
      id,
      schemaId: 0,
      baseManifestList: manifestList(table, 0),
      baseManifestListSize: EMPTY_LIST.length,
      deltaManifestList: manifestList(table, 1),
      deltaManifestListSize: EMPTY_LIST.length,
      commitUser: `writer-${table.name}`,
      commitIdentifier: 9223372036854775807n,
      commitKind: "APPEND",
      timeMillis,
      totalRecordCount: 1_000,
      deltaRecordCount: 1_000,
    },
    statistics: specs.map((spec) => ({ spec, ...file, totalBuckets: -1 })),
  };
}

/** Commits on top of `head`, and gives the new one. */
export async function commit(
  endpoint: Endpoint,
  table: Table,
  head: Head | undefined,
  specs?: readonly PartitionSpec[],
): Promise<Head> {
  const next = { id: (head?.id ?? 0) + 1, uuid: randomUUID() };
  const body = commitRequest(table, next, head?.uuid ?? null, specs);
  const { success } = await clientOf(endpoint).call("commitTable", { path: pathTo(endpoint, table), body });
  if (!success) throw new Error(`${endpoint.url} refused a commit to ${table.name} that had no rival.`);
  return next;
}

export async function headOf(endpoint: Endpoint, table: Table): Promise<Head> {
  const reply = await clientOf(endpoint).call("getLatestSnapshot", { path: pathTo(endpoint, table) });
  const { id, uuid } = reply.snapshot.snapshot;
  if (!uuid) throw new Error(`${endpoint.url} dropped the uuid of a snapshot.`);
  return { id: Number(id), uuid };
}

export async function createDatabase(endpoint: Endpoint, name: string): Promise<void> {
  await clientOf(endpoint).call("createDatabase", { path: { prefix: endpoint.prefix }, body: { name, options: {} } });
}

export async function createTable(
  endpoint: Endpoint,
  database: string,
  name: string,
  partitionKeys: string[] = [],
): Promise<Table> {
  const client = clientOf(endpoint);
  const path = { prefix: endpoint.prefix, database };
  const body = { identifier: { database, object: name }, schema: schema(partitionKeys) };
  await client.call("createTable", { path, body });
  const { id } = await client.call("getTable", { path: { ...path, table: name } });
  return { database, name, id };
}

/** A new database of tables with one snapshot each, made by `clients` at a time. */
export async function fillDatabase(endpoint: Endpoint, database: string, count: number, clients = 8): Promise<Table[]> {
  await createDatabase(endpoint, database);
  const tables: Table[] = [];
  const numbers = new Array(count).keys();
  async function work(): Promise<void> {
    for (const number of numbers) {
      tables[number] = await createTable(endpoint, database, tableName(number));
      await commit(endpoint, tables[number], undefined);
    }
  }
  await Promise.all(Array.from({ length: clients }, work));
  return tables;
}

export interface Grant {
  readonly resource: { type: "CATALOG_ALL" } | { type: "TABLE"; database: string; table: string };
  readonly access: "SELECT" | "UPDATE";
}

/** A user of Lakeward who owns nothing, and whose rights all come through one role. */
export async function createUser(admin: Endpoint, name: string, grants: readonly Grant[]): Promise<Endpoint> {
  const client = clientOf(admin);
  await client.call("createUser", { body: { name } });
  await client.call("createRole", { body: { name } });
  await client.call("addRoleMember", { path: { name, user: name } });
  for (const grant of grants) {
    const body = { ...grant, principal: `role:${name}` };
    await client.call("grantPermission", { path: { prefix: admin.prefix }, body });
  }
  const { token } = await client.call("createToken", { path: { name }, body: {} });
  return { ...admin, token };
}
