import { createUser, tableName } from "./dataset.ts";
import { type Catalog, type LargeCatalog, type Serving, type Stage, TABLES } from "./stage.ts";
import { committing, listingLatePartitions, listingTables, readingTables, type Workload } from "./workloads.ts";

export interface Contender {
  readonly serving: Serving;
  readonly workload: Workload;
  readonly warmUpSeconds?: number | undefined;
}

export interface Ratio {
  readonly of: string;
  readonly against: string;
  readonly target?: number;
}

/** Contenders whose rounds are interleaved. One that gives undefined is left out. */
export interface Comparison {
  readonly contenders: Record<string, (stage: Stage) => Promise<Contender | undefined>>;
  readonly ratios: Record<string, Ratio>;
}

type Work = (catalog: Catalog) => Workload | Promise<Workload>;
type Server = "lakeward" | "floor" | "threadedFloor" | "reference" | "embedded" | "twoProcesses" | "peer";

/** The JVM's optimising compiler needs this long on two cores. */
const JVM_WARM_UP_SECONDS = 16;

function on(server: Server, work: Work): (stage: Stage) => Promise<Contender | undefined> {
  return async (stage) => {
    const serving = await stage[server]();
    const warmUpSeconds = server === "reference" || server === "peer" ? JVM_WARM_UP_SECONDS : undefined;
    return serving && { serving, workload: await work(serving), warmUpSeconds };
  };
}

/** The same work on each server, with Lakeward against the floor, the reference and the peer, and its variants against it. */
function acrossServers(
  name: string,
  work: Work,
  servers: Server[],
  targets: Partial<Record<Server, number>>,
): Comparison {
  const ratio = (server: Server): [string, Ratio] =>
    server === "embedded" || server === "twoProcesses"
      ? [`${name}:${server}/${name}`, { of: server, against: "lakeward", target: targets[server] }]
      : [`${name}/${server}`, { of: "lakeward", against: server, target: targets[server] }];
  const others = [...servers, "peer" as const];
  return {
    contenders: Object.fromEntries(["lakeward" as const, ...others].map((server) => [server, on(server, work)])),
    ratios: Object.fromEntries(others.map(ratio)),
  };
}

/** Each writer reads the head before it commits. Every contender has a table of its own. */
function sharingTable(writers: number): Work {
  return ({ user, writeTables }) => {
    const table = writeTables.slice(writers, writers + 1);
    return committing(user, Array.from({ length: writers }, () => table).flat(), { asksForHead: true });
  };
}

function databaseOf({ readTables }: Catalog): string {
  return readTables[0]?.database ?? "";
}

async function listingAsAdmin(stage: Stage): Promise<Contender> {
  const serving = await stage.lakeward();
  return { serving, workload: await listingTables(serving.admin, databaseOf(serving)) };
}

async function listingByTableGrants(stage: Stage): Promise<Contender> {
  const serving = await stage.lakeward();
  const grants = serving.readTables.map(({ database, name: table }) => ({
    resource: { type: "TABLE", database, table } as const,
    access: "SELECT" as const,
  }));
  const user = await createUser(serving.admin, "granted_singly", grants);
  return { serving, workload: await listingTables(user, databaseOf(serving)) };
}

/** Reads `count` tables that lie evenly among all, in a scattered order. */
async function readingAmong(serving: LargeCatalog, count: number): Promise<Contender> {
  const { user, database, tableCount } = serving;
  const coprime = 7_919;
  const numbers = Array.from({ length: count }, (_, at) => ((at * coprime) % count) * (tableCount / count));
  const tables = numbers.map((number) => ({ database, name: tableName(number) }));
  return { serving, workload: await readingTables(user, "getTable", tables) };
}

async function listingPartitionsOf(serving: LargeCatalog): Promise<Contender> {
  return { serving, workload: await listingLatePartitions(serving.user, serving.partitioned) };
}

const getTable = acrossServers(
  "getTable",
  ({ user, readTables }) => readingTables(user, "getTable", readTables),
  ["floor", "reference", "embedded", "twoProcesses"],
  { floor: 1.2, reference: 0.9 },
);

export const SERVING_COMPARISONS: Record<string, Comparison> = {
  getTable: {
    contenders: getTable.contenders,
    ratios: { ...getTable.ratios, "getTable:embedded/reference": { of: "embedded", against: "reference", target: 1 } },
  },
  getSnapshot: acrossServers(
    "getSnapshot",
    ({ user, readTables }) => readingTables(user, "getSnapshot", readTables),
    ["floor"],
    { floor: 1.2 },
  ),
  commit: acrossServers(
    "commit",
    ({ user, writeTables }) => committing(user, writeTables),
    ["floor", "threadedFloor", "reference", "embedded", "twoProcesses"],
    { floor: 1, embedded: 0.6 },
  ),
  commitContended: {
    contenders: {
      eightWriters: on("lakeward", sharingTable(8)),
      oneWriter: on("lakeward", sharingTable(1)),
      peer: on("peer", sharingTable(8)),
    },
    ratios: {
      "commitContended/commitSerial": { of: "eightWriters", against: "oneWriter", target: 0.9 },
      "commitContended/peer": { of: "eightWriters", against: "peer" },
    },
  },
  listTables: {
    contenders: {
      user: on("lakeward", (catalog) => listingTables(catalog.user, databaseOf(catalog))),
      admin: listingAsAdmin,
      tableGrants: listingByTableGrants,
    },
    ratios: {
      "listTables/admin": { of: "user", against: "admin", target: 0.8 },
      "listTables:tableGrants/admin": { of: "tableGrants", against: "admin", target: 0.7 },
    },
  },
  getTable10x: {
    contenders: {
      large: async (stage) => readingAmong(await stage.large(), TABLES),
      medium: async (stage) => readingAmong(await stage.medium(), TABLES),
    },
    ratios: { "getTable10x/getTable": { of: "large", against: "medium", target: 0.9 } },
  },
  getEveryTable10x: {
    contenders: {
      large: (stage) => stage.large().then((large) => readingAmong(large, large.tableCount)),
      medium: (stage) => stage.medium().then((medium) => readingAmong(medium, medium.tableCount)),
    },
    ratios: { "getEveryTable10x/getEveryTable": { of: "large", against: "medium" } },
  },
  listPartitions10x: {
    contenders: {
      large: (stage) => stage.large().then(listingPartitionsOf),
      medium: (stage) => stage.medium().then(listingPartitionsOf),
      floor: (stage) => stage.partitionFloor().then(listingPartitionsOf),
    },
    ratios: {
      "listPartitions10x/listPartitions": { of: "large", against: "medium", target: 0.8 },
      "listPartitions/floor": { of: "medium", against: "floor", target: 0.7 },
    },
  },
};
