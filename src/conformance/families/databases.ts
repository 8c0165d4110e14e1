import { type Check, required } from "../check.ts";
import { expectList } from "../pages.ts";
import { ABSENT, including, TEXT, TEXT_MAP } from "../pattern.ts";
import { CONFLICT, NOT_FOUND, newTable } from "../samples.ts";

export const databaseChecks: Check[] = [
  required(
    "databases.lifecycle",
    "A database is created, read, listed and dropped.",
    "Flink and Spark read their default database at start, and create it on 404.",
    async (probe) => {
      const database = await probe.newDatabase({ team: "sales" });
      await database.call("getDatabase", {}, { id: TEXT, name: database.database, options: { team: "sales" } });
      const query = { databaseNamePattern: database.database };
      await expectList(
        probe,
        "databases",
        (pageToken) => probe.call("listDatabases", { query: { ...query, pageToken } }),
        including(database.database),
      );
      await database.call("dropDatabase", {});
      await database.refuse("getDatabase", {}, NOT_FOUND);
    },
  ),
  required(
    "databases.null-options",
    "Null options are accepted, and come back as an object.",
    "pypaimon sends null, and Java fails on a database whose options are null.",
    async (probe) => {
      const database = await probe.newDatabase(null);
      await database.call("getDatabase", {}, { options: TEXT_MAP });
    },
  ),
  required(
    "databases.duplicate",
    "Creating a database twice is 409, and changes nothing.",
    "CREATE DATABASE IF NOT EXISTS ignores only a 409.",
    async (probe) => {
      const database = await probe.newDatabase({ team: "sales" });
      await probe.refuse("createDatabase", { body: { name: database.database, options: { team: "other" } } }, CONFLICT);
      await database.call("getDatabase", {}, { options: { team: "sales" } });
    },
  ),
  required("databases.missing", "A missing database is 404.", "IF EXISTS ignores only a 404.", async (probe) => {
    const nowhere = probe.nowhere();
    await nowhere.refuse("getDatabase", {}, NOT_FOUND);
    await nowhere.refuse("alterDatabase", { body: { removals: [], updates: { team: "sales" } } }, NOT_FOUND);
    await nowhere.refuse("dropDatabase", {}, NOT_FOUND);
    await nowhere.refuse("listTables", {}, NOT_FOUND);
  }),
  required(
    "databases.alter",
    "Options are set and removed, and the reply has a body.",
    "Java fails on an empty reply to ALTER DATABASE.",
    async (probe) => {
      const database = await probe.newDatabase({ team: "sales", tier: "gold" });
      await database.call("alterDatabase", { body: { removals: ["tier"], updates: { region: "north" } } }, {});
      await database.call("getDatabase", {}, { options: { team: "sales", region: "north", tier: ABSENT } });
    },
  ),
  required(
    "databases.cascade",
    "Dropping a database drops its tables.",
    "DROP DATABASE CASCADE is one request, with no flag.",
    async (probe) => {
      const table = await newTable(probe);
      await table.call("dropDatabase", {});
      await probe.newDatabase({}, table.database);
      await table.call("listTables", {}, { tables: [] });
    },
  ),
];
