import { beforeAll, describe, expect, test } from "vitest";
import { readAcs3, readLas, readRoa } from "../../src/access/signatures/vendors.ts";
import { operations as dlfOperations } from "../../src/generated/dlf/operations.ts";
import { operations as lasOperations } from "../../src/generated/las/operations.ts";
import { useServer } from "../support/server.ts";
import { dlfClient, keyOf, lasClient, newKeyedUser } from "./clients.ts";

const server = useServer();
let key: { accessKeyId: string; secretAccessKey: string };
let stranger: Awaited<ReturnType<typeof newKeyedUser>>;

// Each of these is a valid request for every operation of its API, since unknown parameters are ignored.
const LAS = {
  SchemaName: "db",
  TableName: "t",
  Location: "tos://b/t",
  Catalog: { Description: "d" },
  FieldColumns: [{ ColumnName: "a", ColumnType: "int" }],
  UdfName: "f",
  UdfSchemaName: "db",
  ColName: "a",
  Type: "JAVA",
  ClassName: "A",
  ResourceUris: [],
  DataObjectScope: "Schema",
  IdentityList: [{ IdentityId: "public", IdentityType: "Group" }],
  Role: "Viewer",
  OldRole: "Create",
};
const LAS_QUERY = { SchemaName: "db", TableName: "t", FunctionName: "f", DataObjectScope: "Schema" };
const table = { DatabaseName: "db", TableName: "t" };
const TableInput = {
  TableName: "t",
  Sd: { Cols: [{ Name: "a", Type: "int" }] },
  PartitionKeys: [{ Name: "p", Type: "int" }],
};
const User = { PrincipalArn: "acs:ram::1:root" };
const grant = { Principal: User, MetaResource: { ResourceType: "TABLE", TableResource: table }, Accesses: ["SELECT"] };
const DLF = {
  ...table,
  ...grant,
  ...User,
  CatalogId: "default",
  Name: "db",
  CatalogInput: { CatalogId: "default" },
  CatalogSettings: {},
  DatabaseInput: { Name: "db" },
  TableInput,
  TableInputs: [TableInput],
  TableNames: ["t"],
  VersionId: 0,
  VersionIds: [0],
  PartitionInput: { Values: ["1"] },
  PartitionInputs: [{ Values: ["1"] }],
  PartitionValues: ["1"],
  PartitionValueList: [{ Values: ["1"] }],
  PartitionNames: ["p=1"],
  FunctionName: "f",
  FunctionInput: { FunctionName: "f", ClassName: "A" },
  ColumnStatisticsList: [],
  LockObjList: [table],
  LockId: 0,
  TaskId: "",
  Type: "Hive",
  GrantRevokeEntries: [grant],
  PrivilegeResources: [{ MetaResource: grant.MetaResource, Access: "SELECT" }],
  RoleName: "admin",
  RoleNames: ["admin"],
  RoleInput: {},
  User,
  Users: [User],
};

beforeAll(async () => {
  key = await keyOf(server, "admin");
  stranger = await newKeyedUser(server);
  const admin = dlfClient(server, key);
  for (const action of ["CreateDatabase", "CreateTable", "CreateFunction"]) await admin.call(action, DLF);
  DLF.LockId = (await admin.call("CreateLock", DLF)).LockStatus.LockId;
  DLF.TaskId = (await admin.call("UpdateTable", { ...DLF, IsAsync: true })).TaskId;
});

/** The outcome of each operation that does not end in the usual one. */
async function walk(operations, usual, attempt) {
  const others = {};
  for (const id of Object.keys(operations)) {
    const outcome = await attempt(id);
    if (outcome !== usual) others[id] = outcome;
  }
  return others;
}

const walkLas = (client, usual) =>
  walk(lasOperations, usual, (id) => client.refusal(id, /^(List|Get|Show)/.test(id) ? LAS_QUERY : LAS));
const walkDlf = (client, usual) => walk(dlfOperations, usual, (id) => client.refusal(id, DLF));
const succeeding = (...ids) => Object.fromEntries(ids.map((id) => [id, "succeeded"]));

describe("every operation", () => {
  test("refuses a wrong signature", async () => {
    const wrong = { ...key, secretAccessKey: "wrong" };
    expect(await walkLas(lasClient(server, wrong), "SignatureDoesNotMatch")).toEqual({});
    expect(await walkDlf(dlfClient(server, wrong), "SignatureDoesNotMatch")).toEqual({});
  });

  test("of LAS refuses a stranger, or lists nothing of others'", async () => {
    const las = lasClient(server, stranger.key);
    const lists = succeeding("ListCatalogs", "ListSchema", "ListSchemaNames", "ListColumnMaskBindings");
    expect(await walkLas(las, "AccessDenied")).toEqual(lists);
    expect([(await las.call("ListCatalogs")).Data, (await las.call("ListSchemaNames")).Data]).toEqual([
      [],
      ["default"],
    ]);
  });

  test.each([undefined, "v2"])("of DLF does so too, with the signature algorithm %s", async (signatureAlgorithm) => {
    const dlf = dlfClient(server, stranger.key, { signatureAlgorithm });
    expect(await walkDlf(dlf, "NoPermission")).toEqual(succeeding("ListCatalogs", "ListDatabases"));
    expect((await dlf.call("ListDatabases", { CatalogId: "", NamePattern: "a b*|d*" })).Databases).toMatchObject([
      { Name: "default" },
    ]);
  });
});

test.each([
  ["table", {}],
  ["Hive-only table", { Sd: { ...TableInput.Sd, InputFormat: "com.example.OwnInputFormat" } }],
  [
    "view",
    { TableType: "VIRTUAL_VIEW", ViewOriginalText: "SELECT 1", ViewExpandedText: "SELECT 1", PartitionKeys: [] },
  ],
])("a stranger's refusals do not tell whether a %s, or its database, exists", async (kind, traits) => {
  const database = `secret_${kind.length}`;
  const there = (input) => JSON.parse(JSON.stringify(input).replaceAll('"db"', `"${database}"`));
  const admin = dlfClient(server, key);
  await admin.call("CreateDatabase", there(DLF));
  await admin.call("CreateTable", there({ ...DLF, TableInput: { ...TableInput, ...traits } }));

  const [las, dlf] = [lasClient(server, stranger.key), dlfClient(server, stranger.key)];
  const told = (reply) =>
    reply.then(
      () => "succeeded",
      ({ message }) => message.match(/needs .*?\.(?= |$)/)?.[0] ?? message,
    );
  async function refusals() {
    const found = {};
    for (const id of Object.keys(dlfOperations)) found[`DLF ${id}`] = await told(dlf.call(id, there(DLF)));
    for (const id of Object.keys(lasOperations))
      found[`LAS ${id}`] = await told(las.call(id, there(/^(List|Get|Show)/.test(id) ? LAS_QUERY : LAS)));
    return found;
  }

  const hidden = await refusals();
  expect(hidden["DLF DeleteTable"]).toBe(`needs DROP on table ${database}.t.`);
  for (const drop of ["DeleteTable", "DeleteDatabase"]) {
    await admin.call(drop, there(DLF));
    expect(await refusals(), `after ${drop}`).toEqual(hidden);
  }
});

test("a stale date and an unknown key have their own codes", async () => {
  const codes = async (withKey) => [
    await lasClient(server, withKey).refusal("ListCatalogs"),
    await dlfClient(server, withKey).refusal("ListCatalogs"),
    await dlfClient(server, withKey, { signatureAlgorithm: "v2" }).refusal("ListCatalogs"),
  ];
  expect(await codes({ ...key, accessKeyId: "unknown" })).toEqual([
    "InvalidAccessKey",
    ...Array(2).fill("InvalidAccessKeyId.NotFound"),
  ]);
  server.advance(16 * 60_000);
  const stale = await codes(key);
  server.advance(-16 * 60_000);
  expect(stale).toEqual(["InvalidTimestamp", ...Array(2).fill("InvalidTimeStamp.Expired")]);
});

test("errors come in each vendor's envelope", async () => {
  const text = expect.any(String);
  const metadata = {
    RequestId: text,
    Action: "constructor",
    Version: "2024-04-30",
    Service: "las",
    Region: "cn-beijing",
  };
  expect(await lasClient(server, key).send("constructor")).toEqual({
    ResponseMetadata: { ...metadata, Error: { Code: "InvalidActionOrVersion", CodeN: 100008, Message: text } },
  });
  for (const path of ["/api/metastore/catalogs/search", "/webapi/query/submitQueryRequest"]) {
    await expect(dlfClient(server, key).send("Search", { method: "POST", path })).rejects.toMatchObject({
      data: { Code: "Action.Unsupported", Message: text, RequestId: text, Success: false, statusCode: 400 },
    });
  }
  const unsigned = await fetch(`${server.url}/?Action=ListCatalogs&Version=2024-04-30`);
  expect([unsigned.status, (await unsigned.json()).ResponseMetadata.Error.Code]).toEqual([
    401,
    "MissingAuthenticationToken",
  ]);
});

test("LAS takes its parameters from a form too", async () => {
  const { Result } = await lasClient(server, key).service.createUrlEncodeAPI("ListSchemaNames")({ Limit: 1 });
  expect(Result).toMatchObject({ Data: ["db"], Total: 2 });
});

describe("signing vectors", () => {
  const request = (rawPath, rawQuery, headers) => ({
    method: "GET",
    rawPath,
    rawQuery,
    header: (name) => headers[name],
    headers: () => headers,
  });
  const PATH = "/api/metastore/catalogs/databases";

  test("LAS", async () => {
    const sent = request("/", "Version=2024-04-30&SchemaName=a+b*&Action=GetSchema", { "x-date": "20260102T030405Z" });
    const signed = readLas(sent, "Credential=AK/20260102/cn-beijing/las/request, SignedHeaders=x-date, Signature=0");
    expect(await signed.expected("SK")).toEqual(["90898894a26923b59057acede5d763510f7db46f68d0f86d7615ff05c875399f"]);
  });

  test("ACS3, which binds the body", async () => {
    const sent = request(PATH, "Name=a%20b*", { host: "h", "x-acs-date": "2026-01-02T03:04:05Z" });
    const signed = readAcs3(sent, "Credential=AK,SignedHeaders=host;x-acs-date,Signature=0");
    expect(await signed.expected("SK")).toEqual(["8afe693735fd1d49e91161ef2ac553f51692a3624a68c7afd5d522481aa5825c"]);
    expect([signed.matchesBody(new Uint8Array()), signed.matchesBody(new Uint8Array(1))]).toEqual([true, false]);
  });

  test("ROA", async () => {
    const headers = {
      accept: "application/json",
      date: "Fri, 02 Jan 2026 03:04:05 GMT",
      "x-acs-version": "2020-07-10",
    };
    expect(await readRoa(request(PATH, "Name=a%20b*", headers), "AK:0").expected("SK")).toContain(
      "JUqGud4JePGmEnNc9lALbKtIsXA=",
    );
  });
});
