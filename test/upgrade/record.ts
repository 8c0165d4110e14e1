/** Stores this release's data set in data-sets/VERSION/. Run it once for each release: `npx tsx test/upgrade/record.ts`. */
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { gunzipSync } from "node:zlib";
import { stringifyJson } from "../../src/paimon/json.ts";
import { packageFile } from "../../src/runtime/package-files.ts";
import { StorageError } from "../../src/storage/store.ts";
import { startServer } from "../support/server.ts";
import { added, FIELDS, newDatabase, newTable } from "../support/tables.ts";
import { diskAt, platformAt, ROOT } from "./stored.ts";

const directory = mkdtempSync(`${tmpdir()}/lakeward-`);
const server = await startServer(platformAt(directory));
const { admin } = server;
const reads = [];
const remember = (api, operation, input = {}) =>
  reads.push({ token: api.token, operation, input: { ...input, path: { ...api.path, ...input.path } } });

await admin.call("createCatalog", {
  body: {
    name: "second",
    description: "é",
    allowedLocations: [`${ROOT}/external`],
    defaultTableOptions: { "file.format": "orc" },
  },
});
await admin.call("createUser", { body: { name: "ann" } });
await admin.call("createRole", { body: { name: "readers" } });
await admin.call("addRoleMember", { path: { name: "readers", user: "ann" } });
const { token } = await admin.call("createToken", { path: { name: "ann" }, body: { description: "laptop" } });
const accessKey = await admin.call("createAccessKey", { path: { name: "ann" }, body: {} });
for (const operation of ["listCatalogs", "listUsers", "listRoles", "listTokens", "listAccessKeys", "listTrash"])
  remember(admin, operation, { path: { name: "ann" } });

const sales = await newDatabase(admin, "sales");
await sales.call("alterDatabase", { body: { updates: { comment: "shop" } } });
const options = { "query-auth.enabled": "true", "rest.commit.lock-enabled": "true" };
const orders = await newTable(server, { partitionKeys: ["dt"], options }, sales, "orders");
await orders.commit([added({ dt: "a" })]);
await orders.call("createTag", { body: { tagName: "v1", timeRetained: "36500 d" } });
await orders.alter({ action: "addColumn", fieldNames: ["nested"], dataType: { type: "ARRAY", element: "INT" } });
const landed = await orders.commit([added({ dt: "a" }), added({ dt: "b" })], { schemaId: 1 });
const rolledBack = await orders.commit([added({ dt: "c" })], { schemaId: 1 });
await orders.call("rollbackTable", { body: { instant: { type: "snapshot", snapshotId: 2 } } });
await orders.call("createBranch", { body: { branch: "dev", fromTag: "v1" } });
await orders.call("resetConsumer", { body: { consumerId: "job", nextSnapshotId: 2 } });
await orders.call("markPartitionsDone", { body: { specs: [{ dt: "a" }] } });
for (const api of [orders, await orders.onBranch("dev")]) {
  for (const operation of [
    "getTable",
    "getLatestSnapshot",
    "listSnapshots",
    "listSchemas",
    "listPartitions",
    "listBranches",
    "listTags",
    "listConsumers",
  ])
    remember(api, operation);
}

const table = { database: "sales", table: "orders" };
await admin.call("grantPermission", {
  body: {
    resource: { type: "COLUMN", ...table },
    access: "SELECT",
    principal: "role:readers",
    columns: { excludedColumnNames: ["dt"] },
    expireTime: "2999-01-01T00:00:00Z",
  },
});
await admin.call("grantPermission", {
  body: { resource: { type: "DATABASE", database: "sales" }, access: "LIST", principal: "user:ann" },
});
const predicate = JSON.stringify({
  kind: "LEAF",
  transform: { name: "FIELD_REF", fieldRef: { name: "id" } },
  function: "GREATER_THAN",
  literals: [1],
});
await orders.call("createPolicy", { body: { principal: "role:readers", rowFilter: { predicate } } });
await orders.call("createPolicy", {
  body: { principal: "user:ann", columnMask: { onColumn: "name", transform: '{"name":"NULL"}' } },
});
await admin.call("setProtection", { body: { resource: { type: "TABLE", ...table }, protected: true } });
remember(orders, "listPolicies");
remember(admin, "listPermissions", { query: { resourceType: "COLUMN", ...table } });
remember(orders.as(token), "authTableQuery", { body: { select: ["id", "name"] } });
for (const [entityType, entityName] of [
  ["TABLE", "sales.orders"],
  ["COLUMN", "sales.orders.name"],
]) {
  await admin.call("upsertLabel", { body: { entityType, entityName, key: "pii", value: "yes" } });
  remember(admin, "listLabels", { query: { entityType, entityName } });
}

const logs = await newTable(
  server,
  { partitionKeys: ["dt"], options: { type: "format-table", "metastore.partitioned-table": "true" } },
  sales,
  "logs",
);
await logs.call("createPartitions", {
  body: { partitionSpecs: [{ dt: "1" }, { dt: "2" }], partitionOptions: [{}, { path: `${ROOT}/external/day2` }] },
});
remember(logs, "listPartitions");
for (const type of ["materialized-table", "object-table", "lance-table", "iceberg-table"])
  await newTable(server, { options: { type } }, sales, type);
await newTable(server, { options: { path: `${ROOT}/external/legacy` } }, sales, "legacy");
await sales.call("createView", {
  body: {
    identifier: { database: "sales", object: "recent" },
    schema: { fields: FIELDS, query: "SELECT 1", dialects: { spark: "SELECT 2" } },
  },
});
await sales.call("createFunction", {
  body: { name: "twice", definitions: { spark: { type: "sql", definition: "x * 2" } } },
});
await sales.call("upsertSemanticView", {
  path: { semanticView: "revenue" },
  body: { definition: { format: "ossie-yaml", content: "name: revenue\r\n" } },
});
remember(sales, "getSemanticView", { path: { semanticView: "revenue" } });
for (const operation of ["getDatabase", "listTableDetails", "listViewDetails", "listFunctionDetails"])
  remember(sales.as(token), operation);

const dropped = await newTable(server, {}, sales, "dropped");
await dropped.commit();
await dropped.call("dropTable");
const interrupted = await newTable(server, {}, sales, "interrupted");
remember(admin, "listAuditEntries", { query: { operation: "createPolicy", order: "asc" } });
for (const read of reads) read.reply = await admin.as(read.token).call(read.operation, read.input);
// The end of the log moves on when the backup is taken.
delete reads.at(-1).reply.cursor;

const unfinished = await interrupted.nextCommit([added({})]);
const create = () => Promise.reject(new StorageError("Timed out.", "unknown"));
await interrupted
  .via(await server.replica({ disk: { ...diskAt(directory), create } }))
  .fail("commitTable", { body: unfinished });

const paths = readdirSync(directory, { recursive: true }).filter((path) => statSync(`${directory}/${path}`).isFile());
const files = Object.fromEntries(paths.sort().map((path) => [path, readFileSync(`${directory}/${path}`, "utf8")]));
const target = packageFile(
  `test/upgrade/data-sets/${JSON.parse(readFileSync(packageFile("package.json"), "utf8")).version}`,
);
mkdirSync(target, { recursive: true });
writeFileSync(`${target}/database.txt`, gunzipSync(await (await admin.call("getBackup")).arrayBuffer()));
writeFileSync(
  `${target}/contents.txt`,
  `${stringifyJson({ files, reads, accessKey, droppedId: dropped.id, commits: { landed, rolledBack, unfinished } })}\n`,
);
await server.close();
rmSync(directory, { recursive: true });
