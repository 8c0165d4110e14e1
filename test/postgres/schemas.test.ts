import { writeFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { startPgBouncer } from "../../scripts/services/pgbouncer.ts";
import { restoreInto } from "../../src/runtime/restore-into.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { SECRET_KEY } from "../support/server.ts";
import { added, newTable, openTable, uniqueName } from "../support/tables.ts";
import { execute, onRealPostgres, serveOn, usePostgres } from "./support.ts";

onRealPostgres("in a database that others use too", () => {
  const service = usePostgres();
  const urlOf = (role) => service.url.replace("postgres@", `${role}@`);
  const databasesOf = async (server) => (await server.admin.call("listDatabases")).databases;

  /** A role that may use one schema, and nothing else: not `public`, new schemas or temporary tables. */
  async function newTenant(schema = uniqueName("lake"), rights = "usage, create") {
    const role = uniqueName("role");
    await execute(
      service.url,
      "revoke all on schema public from public",
      "revoke create, temporary on database postgres from public",
      `create role ${role} login`,
      `create schema "${schema}"`,
      `grant ${rights} on schema "${schema}" to ${role}`,
    );
    const onRole = () => execute(service.url, `alter role ${role} set search_path = "${schema}"`);
    return { role, schema, url: urlOf(role), onRole };
  }

  test("a role that cannot create extensions searches in any letter case, though the locale knows only ASCII", async () => {
    const tenant = await newTenant();
    await tenant.onRole();
    await expect(execute(tenant.url, "create extension pg_trgm")).rejects.toThrow("permission denied");
    expect(await execute(tenant.url, "select lower('Ж') as folded")).toEqual([{ folded: "Ж" }]);
    const server = await serveOn(tenant.url);
    const table = await newTable(server, { comment: "每日订单" }, server.admin, "Продажи_Chargeback");
    for (const q of ["chargeback", "пРОД", "单"])
      expect((await table.call("search", { query: { q } })).results, q).toMatchObject([{ name: table.path.table }]);
    expect((await table.call("listTables", { query: { q: "пРОД" } })).tables).toEqual([table.path.table]);
  });

  test("two deployments in two schemas see nothing of each other", async () => {
    const [first, second] = [await newTenant(), await newTenant()];
    await first.onRole();
    const [one, other] = await Promise.all([serveOn(first.url), serveOn(`${second.url}?search_path=${second.schema}`)]);
    const table = await newTable(one);
    await table.commit([added({})]);
    expect(await databasesOf(one)).toEqual([table.path.database, "default"]);
    expect(await databasesOf(other)).toEqual(["default"]);
    await one.close();

    for (const parameter of ["options=-c%20search_path%3D", "options=--search_path=", "currentSchema=", "schema="]) {
      const again = await serveOn(`${service.url}?${parameter}${first.schema}`, one.dataDir);
      expect(await databasesOf(again), parameter).toContain(table.path.database);
    }
  });

  test("a backup restores into a schema of any name, and leaves the other tables there alone", async () => {
    const [source, target] = [await newTenant(), await newTenant("Data Lake.2")];
    await Promise.all([source.onRole(), target.onRole()]);
    const theirs = "create table theirs (id serial primary key, parent int references theirs deferrable)";
    await execute(source.url, theirs, "insert into theirs default values");
    await execute(target.url, theirs, "insert into theirs select from generate_series(1, 5)");
    const original = await serveOn(source.url);
    const table = await newTable(original);
    await table.commit([added({})]);
    const file = `${scratchDirectory()}/backup`;
    writeFileSync(file, await (await original.admin.raw("GET", "/admin/v1/backup")).bytes());

    await restoreInto({ dataDir: original.dataDir, databaseUrl: target.url, secretKey: SECRET_KEY }, file);
    const copy = await serveOn(target.url, original.dataDir);
    expect(await (await openTable(copy, table.via(copy))).latest()).toEqual(await table.latest());
    const state = `select nextval('theirs_id_seq')::int as next, condeferrable, reltuples
      from pg_constraint join pg_class on pg_class.oid = conrelid where contype = 'f' and conrelid = 'theirs'::regclass`;
    expect(await execute(target.url, state)).toEqual([{ next: 6, condeferrable: true, reltuples: -1 }]);
  });

  test("through PgBouncer the role names the schema, and a URL's that is dropped on the way is noticed", async () => {
    const { role, schema, onRole } = await newTenant();
    await onRole();
    const [strict, lenient] = await Promise.all([
      startPgBouncer(service, {}, role),
      startPgBouncer(service, { ignore_startup_parameters: "search_path,options" }, role),
    ]);
    onTestFinished(() => Promise.all([strict.stop(), lenient.stop()]));
    await (await newTable(await serveOn(strict.url))).commit();
    expect(await execute(service.url, `select from ${schema}.tables`)).toHaveLength(1);

    for (const url of [strict.url, lenient.url])
      for (const parameter of ["search_path=other", "options=-csearch_path%3Dother"])
        await expect(serveOn(`${url}?${parameter}`)).rejects.toThrow("ALTER ROLE");
  });

  test("a search path that cannot serve is refused with the cause", async () => {
    const [reader, taken, later] = [await newTenant(undefined, "usage"), await newTenant(), await newTenant()];
    await expect(serveOn(reader.url)).rejects.toThrow(`${reader.role} may use no schema of its search_path`);
    await expect(serveOn(`${reader.url}?search_path=${reader.schema}`)).rejects.toThrow(
      `GRANT CREATE ON SCHEMA ${reader.schema} TO ${reader.role}`,
    );

    await execute(service.url, `create table ${taken.schema}.tokens ()`);
    await expect(serveOn(`${taken.url}?search_path=${taken.schema}`)).rejects.toThrow(
      `The schema ${taken.schema} holds a table tokens that is not Lakeward's`,
    );

    await serveOn(`${later.url}?search_path=${later.schema}`);
    await expect(serveOn(`${service.url}?search_path=${reader.schema},${later.schema}`)).rejects.toThrow(
      `begins with the schema ${reader.schema}, but leads to Lakeward's tables in ${later.schema}`,
    );
  });
});
