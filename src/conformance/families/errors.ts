import { type Check, optional, required } from "../check.ts";
import { errorOf } from "../exchange.ts";
import { Rule, TEXT } from "../pattern.ts";
import { Skipped } from "../probe.ts";
import { FIELDS, newTable, schemaWith } from "../samples.ts";

/** From 2.0 Java blanks a message with one of these in it, once all but letters and digits are taken out. */
const BLANKED =
  /password|secret|token|credential|(access|account|encryption|private|api)key|authorization|signature|sas/;

const READABLE = new Rule(
  "text that Java does not blank",
  (message) => typeof message === "string" && !BLANKED.test(message.toLowerCase().replaceAll(/[^a-z0-9]/g, "")),
);
const NO_PERCENT = new Rule("free of percent signs", (message) => !String(message).includes("%"));

export const errorChecks: Check[] = [
  required(
    "errors.body",
    "An error's body has its code and a message.",
    "The body's code picks the exception, not the HTTP status.",
    async (probe) => {
      const table = await newTable(probe);
      await table.refuse("getTable", { path: { table: "absent" } }, { code: 404, message: TEXT });
      await probe.refuse(
        "createDatabase",
        { body: { name: table.database, options: {} } },
        { code: 409, message: TEXT },
      );
    },
  ),
  optional(
    "errors.resource",
    "A 404 says what kind of object is missing.",
    "Clients need the type on only some routes, which have their own checks.",
    async (probe) => {
      await probe.nowhere().refuse("getDatabase", {}, { code: 404, resourceType: "DATABASE" });
      const table = (await probe.newDatabase()).at({ table: "absent" });
      await table.refuse("getTable", {}, { code: 404, resourceType: "TABLE" });
    },
  ),
  optional(
    "errors.invalid-definition",
    "A table whose key is not a column is refused with 400.",
    "pypaimon checks little before it sends a definition, and Java cannot open such a table.",
    async (probe) => {
      const database = await probe.newDatabase();
      const schema = schemaWith({ fields: FIELDS, primaryKeys: ["absent"] });
      await database.refuse(
        "createTable",
        { body: { identifier: database.identifier("orders"), schema } },
        { code: 400 },
      );
    },
  ),
  optional(
    "errors.no-percent",
    "The message of a 400 does not echo a percent sign.",
    "Java uses the message as a format string, and throws a formatting error in its place.",
    async (probe) => {
      const table = await newTable(probe);
      const error = errorOf(await table.send("listTables", { query: { tableNamePattern: "%zz" } }));
      if (!error && table.lastStatus)
        throw new Skipped("The server accepts the pattern that was meant to cause a 400.");
      table.expect("the error", error, { code: 400, message: NO_PERCENT });
    },
  ),
  optional(
    "errors.readable",
    "Common messages hold no word that makes Java hide them.",
    "From 2.0 Java shows asterisks for a message that seems to hold a credential.",
    async (probe) => {
      const table = await newTable(probe);
      const body = { identifier: table.identifier(), schema: schemaWith() };
      await table.refuse("createTable", { body }, { code: 409, message: READABLE });
      await table.refuse("getTable", { path: { table: "absent" } }, { code: 404, message: READABLE });
    },
  ),
];
