import { beforeAll, describe, expect, test } from "vitest";
import { sweep } from "../../src/catalog/sweep.ts";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { MAX_READ_BYTES, StorageError } from "../../src/storage/store.ts";
import { uniqueName } from "../support/tables.ts";
import { endLeases } from "../support/time.ts";
import { dlfClient, keyOf } from "./clients.ts";
import { Cols, PARQUET, useDlf } from "./dlf-scene.ts";

const { server, dlf, create } = useDlf({ storage: undefined });
const key = {};
beforeAll(async () => void Object.assign(key, await keyOf(server, "admin")));

const PAIMON = { Sd: { Cols }, Parameters: { table_type: "PAIMON" } };
const WIDER = [...Cols, { Name: "extra", Type: "string" }];

/** A client of a replica on whose disk `fault` stands in for the first matching call of one method. */
async function faulty(method, pattern, fault) {
  const disk = diskStore();
  let struck = false;
  const call = (target, ...rest) => {
    const real = () => disk[method](target, ...rest);
    if (struck || !pattern.test(String(target))) return real();
    struck = true;
    return fault(real);
  };
  return dlfClient(await server.replica({ disk: { ...disk, [method]: call } }), key);
}

const precededBy = (work) => (real) => work().then(real);
const refuse = () => Promise.reject(new StorageError("The disk is full.", "no"));
const timeOut = () => Promise.reject(new StorageError("Timed out.", "unknown"));

/** The number of columns of each table in the database, by its name. */
async function widths({ DatabaseName }) {
  const { Tables } = await dlf.call("ListTables", { DatabaseName });
  return Object.fromEntries(Tables.map(({ TableName, Sd }) => [TableName, Sd.Cols.length]));
}

async function recover() {
  await endLeases(server);
  await sweep(server.services);
}

describe("a rename with a new definition", () => {
  /** A Paimon table t of two columns, and the request that makes it u, of three. */
  async function scene(destination = {}) {
    const made = await create(PAIMON);
    const request = {
      ...made.table,
      TableInput: { ...made.TableInput, TableName: "u", Sd: { Cols: WIDER }, ...destination },
    };
    const rival = { TableInput: { TableName: "u", Sd: { ...PARQUET, Cols: [Cols[0]] } } };
    return { ...made, request, rival };
  }

  async function newDatabase() {
    const DatabaseName = uniqueName("db");
    await dlf.call("CreateDatabase", { DatabaseInput: { Name: DatabaseName } });
    return { DatabaseName };
  }

  test.each([
    ["Paimon", PAIMON],
    ["Parquet", { Sd: PARQUET }],
  ])("of a %s table is one change, which keeps the former version", async (_, definition) => {
    const { table, call, TableInput } = await create(definition);
    const target = await newDatabase();
    const Sd = { ...definition.Sd, Cols: WIDER };
    await call("RenameTable", { TableInput: { ...TableInput, ...target, TableName: "u", Sd } });
    expect([await widths(table), await widths(target)]).toEqual([{}, { u: 3 }]);
    expect((await dlf.call("ListTableVersions", { ...target, TableName: "u" })).TableVersions).toHaveLength(2);
  });

  test.each([
    ["Paimon", PAIMON],
    ["Parquet", { Sd: PARQUET }],
  ])("of a %s table to a name that is taken does neither", async (_, definition) => {
    const { table, call, refusal, TableInput } = await create(definition);
    await call("CreateTable", { TableInput: { TableName: "u", Sd: PARQUET } });
    const Sd = { ...definition.Sd, Cols: WIDER };
    for (const TableName of ["u", "t"])
      expect(await refusal("RenameTable", { TableInput: { ...TableInput, TableName, Sd } })).toBe("AlreadyExists");
    expect(await widths(table)).toEqual({ t: 2, u: 2 });
  });

  test("does neither if storage refuses the schema file, and leaves the new name free", async () => {
    const { table, call, request, rival } = await scene();
    const client = await faulty("create", /schema-1/, refuse);
    expect(await client.refusal("RenameTable", request)).toBe("ServiceUnavailable");
    expect(await widths(table)).toEqual({ t: 2 });
    await call("CreateTable", rival);
  });

  test("does neither, and writes no file, if the name is taken while it is being planned", async () => {
    const { table, call, paimon, request, rival } = await scene();
    const client = await faulty(
      "read",
      /\.lakeward-change/,
      precededBy(() => call("CreateTable", rival)),
    );
    expect(await client.refusal("RenameTable", request)).toBe("AlreadyExists");
    expect(await widths(table)).toEqual({ t: 2, u: 1 });
    const { path } = await paimon.call("getTable");
    expect((await diskStore().list(`${path}/schema`)).files).toEqual(["schema-0"]);
  });

  test.each([
    ["before", timeOut],
    ["after", (real) => real().then(timeOut)],
  ])("that is interrupted %s its schema file shows neither, until recovery does both", async (_, fault) => {
    const { table, request } = await scene();
    expect(await (await faulty("create", /schema-1/, fault)).refusal("RenameTable", request)).toBe("InternalError");
    expect(await widths(table)).toEqual({ t: 2 });
    await recover();
    expect(await widths(table)).toEqual({ u: 3 });
  });

  test("keeps its new name from a create, a rename and a restore until it has finished", async () => {
    const { table, call, refusal, paimon, request, rival } = await scene();
    await call("CreateTable", rival);
    const { TableId: id } = (await call("GetTable", { TableName: "u" })).Table;
    await call("DeleteTable", { TableName: "u" });
    await call("CreateTable", { TableInput: { ...rival.TableInput, TableName: "other" } });
    await (await faulty("create", /schema-1/, timeOut)).refusal("RenameTable", request);

    const rename = (from, to) => {
      const [source, destination] = [from, to].map((object) => ({ database: table.DatabaseName, object }));
      return paimon.fail("renameTable", { body: { source, destination } });
    };
    expect(await refusal("CreateTable", rival)).toBe("ServiceUnavailable");
    expect((await rename("other", "u")).status).toBe(503);
    expect((await rename("t", "elsewhere")).status).toBe(503);
    expect((await paimon.fail("restoreFromTrash", { path: { id }, body: {} })).status).toBe(503);
    await recover();
    expect(await widths(table)).toEqual({ other: 1, u: 3 });
    expect(await refusal("CreateTable", rival)).toBe("AlreadyExists");
  });

  test("and a create that race for the name leave exactly one winner", async () => {
    const other = dlfClient(await server.replica(), key);
    for (let round = 0; round < 10; round++) {
      const { table, request, rival } = await scene();
      let creation: Promise<string> | undefined;
      const client = await faulty("read", /\.lakeward-change/, async (real) => {
        creation = other.refusal("CreateTable", { ...table, ...rival });
        // Each read lets the create get a little further before the rename reserves the name.
        for (let read = 0; read < round / 3; read++) await widths(table);
        return real();
      });
      const renamed = await client.refusal("RenameTable", request);
      const created = await creation;
      expect([renamed, created].filter((outcome) => outcome === "succeeded")).toHaveLength(1);
      expect(await widths(table)).toEqual(renamed === "succeeded" ? { u: 3 } : { t: 2, u: 1 });
    }
  });

  const VIEW = {
    TableInput: { TableName: "u", TableType: "VIRTUAL_VIEW", ViewOriginalText: "SELECT 1", Sd: { Cols } },
  };
  const interrupt = async (request) => (await faulty("create", /schema-1/, timeOut)).refusal("RenameTable", request);

  test("keeps its new name from a view too", async () => {
    const { table, refusal, request } = await scene();
    await interrupt(request);
    expect(await refusal("CreateTable", VIEW)).toBe("ServiceUnavailable");
    await recover();
    expect(await refusal("CreateTable", VIEW)).toBe("AlreadyExists");
    expect(await widths(table)).toEqual({ u: 3 });
  });

  test("does neither if a view takes the name while it is being planned", async () => {
    const { table, call, request } = await scene();
    const client = await faulty(
      "read",
      /\.lakeward-change/,
      precededBy(() => call("CreateTable", VIEW)),
    );
    expect(await client.refusal("RenameTable", request)).toBe("AlreadyExists");
    expect(await widths(table)).toEqual({ t: 2, u: 2 });
  });

  test("keeps its dropped table from being restored elsewhere, where it would not stay", async () => {
    const { call, paimon, request } = await scene();
    const [{ id }, elsewhere] = [await paimon.call("getTable"), await newDatabase()];
    await interrupt(request);
    await call("DeleteTable");
    const restore = { path: { id }, body: { database: elsewhere.DatabaseName, name: "kept" } };
    expect((await paimon.fail("restoreFromTrash", restore)).status).toBe(503);
    await recover();
    await paimon.call("restoreFromTrash", restore);
    expect(await widths(elsewhere)).toEqual({ kept: 3 });
  });

  test("leaves a table whose restore it has refused fit to be purged", async () => {
    const { call, paimon, request, rival } = await scene();
    await call("CreateTable", rival);
    const { id } = await paimon.call("getTable", { path: { table: "u" } });
    await call("DeleteTable", { TableName: "u" });
    await interrupt(request);
    expect((await paimon.fail("restoreFromTrash", { path: { id }, body: {} })).status).toBe(503);
    await paimon.call("purgeFromTrash", { path: { id } });
    await recover();
  });

  test("keeps both databases from being dropped until it has moved the table", async () => {
    const target = await newDatabase();
    const { table, request } = await scene(target);
    await (await faulty("create", /schema-1/, timeOut)).refusal("RenameTable", request);
    for (const { DatabaseName: Name } of [table, target])
      expect(await dlf.refusal("DeleteDatabase", { Name, Cascade: true })).toBe("ServiceUnavailable");
    await recover();
    expect([await widths(table), await widths(target)]).toEqual([{}, { u: 3 }]);
  });

  test("does not stop a drop of its table, which is restored with both", async () => {
    const { table, call, paimon, request } = await scene();
    const { id } = await paimon.call("getTable");
    await (await faulty("create", /schema-1/, timeOut)).refusal("RenameTable", request);
    await call("DeleteTable");
    await recover();
    await paimon.call("restoreFromTrash", { path: { id }, body: {} });
    expect(await widths(table)).toEqual({ u: 3 });
  });

  test("is planned again, with the rename, if another writer takes its schema's id", async () => {
    const { table, paimon, request } = await scene();
    const { path } = await paimon.call("getTable");
    const disk = diskStore();
    const first = JSON.parse(new TextDecoder().decode(await disk.read(`${path}/schema/schema-0`, MAX_READ_BYTES)));
    const theirs = new TextEncoder().encode(JSON.stringify({ ...first, id: 1, comment: "theirs" }));
    const client = await faulty(
      "create",
      /schema-1/,
      precededBy(() => disk.write(`${path}/schema/schema-1`, theirs)),
    );
    await client.call("RenameTable", request);
    expect(await widths(table)).toEqual({ u: 3 });
    expect((await paimon.call("getTable", { path: { table: "u" } })).schemaId).toBe(2);
  });
});

test("a table and a view that race for one name leave exactly one winner", async () => {
  const { table, call, refusal } = await create(PAIMON);
  const view = {
    TableInput: { TableName: "u", TableType: "VIRTUAL_VIEW", ViewOriginalText: "SELECT 1", Sd: { Cols } },
  };
  const client = await faulty(
    "read",
    /\.lakeward\/owner/,
    precededBy(() => call("CreateTable", view)),
  );
  expect(await client.refusal("CreateTable", { ...table, TableInput: { TableName: "u", ...PAIMON } })).toBe(
    "AlreadyExists",
  );
  expect(await refusal("RenameTable", { TableInput: { TableName: "u" } })).toBe("AlreadyExists");
  expect((await call("ListTableNames")).TableNames).toEqual(["t", "u"]);
});

describe("a write whose lock is lost after the request arrived", () => {
  async function locked(definition?) {
    const made = await create(definition);
    const { LockId } = (await dlf.call("CreateLock", { LockObjList: [made.table] })).LockStatus;
    const unlock = precededBy(() => dlf.call("UnLock", { LockId }));
    return { ...made, unlock, header: { "metastore-lock-id": String(LockId) } };
  }

  test.each([
    ["UpdateTable", "t"],
    ["RenameTable", "u"],
  ])("is refused: %s", async (action, TableName) => {
    const { table, TableInput, unlock, header } = await locked(PAIMON);
    const client = await faulty("read", /\.lakeward-change/, unlock);
    const request = { ...table, TableInput: { ...TableInput, TableName, Sd: { Cols: WIDER } } };
    expect(await client.refusal(action, request, header)).toBe("NoSuchLock");
    expect(await widths(table)).toEqual({ t: 2 });
  });

  test("is refused: CreateTable", async () => {
    const { table, unlock, header } = await locked();
    const client = await faulty("list", /outside/, unlock);
    const Sd = { Cols, Location: `file://${server.directory}/outside` };
    const TableInput = { ...PAIMON, TableName: "u", TableType: "EXTERNAL_TABLE", Sd };
    expect(await client.refusal("CreateTable", { ...table, TableInput }, header)).toBe("NoSuchLock");
    expect(await widths(table)).toEqual({ t: 2 });
  });

  const view = { TableName: "v", TableType: "VIRTUAL_VIEW", ViewOriginalText: "select 1", Sd: { Cols } };
  test.each([
    ["table", { TableName: "v", Sd: PARQUET }],
    ["view", view],
  ])("ends a batch of updates before the next %s", async (_, second) => {
    const { table, call, TableInput, unlock, header } = await locked(PAIMON);
    await call("CreateTable", { TableInput: second });
    const client = await faulty("create", /schema-1/, unlock);
    const TableInputs = [TableInput, second].map((one) => ({ ...one, Sd: { ...one.Sd, Cols: WIDER } }));
    expect(await client.refusal("BatchUpdateTables", { ...table, TableInputs }, header)).toBe("NoSuchLock");
    expect(await widths(table)).toEqual({ t: 3, v: 2 });
  });

  test("ends a batch of drops", async () => {
    const { table, call, unlock, header } = await locked(PAIMON);
    await call("CreateTable", { TableInput: { TableName: "u", Sd: PARQUET } });
    const client = await faulty("create", /\.lakeward-dropped/, unlock);
    expect(await client.refusal("BatchDeleteTables", { ...table, TableNames: ["t", "u"] }, header)).toBe("NoSuchLock");
    expect(await widths(table)).toEqual({ u: 2 });
  });
});
