import { percentEncode } from "../../client/encoding.ts";
import { type Check, optional, required } from "../check.ts";
import type { Line } from "../exchange.ts";
import { oneOf } from "../pattern.ts";
import type { Probe } from "../probe.ts";
import { addTable, FIELDS, newTable, schemaWith } from "../samples.ts";

const PYPAIMON: Partial<Line> = { encodeSegment: percentEncode, plusInQuery: true, contentType: null };
const TEXT = 'Größe 订单 🛒 "quoted" \\ 100%';

async function expectNames(probe: Probe, names: string[]): Promise<void> {
  const database = await probe.newDatabase();
  for (const name of names) await addTable(database, name);
  for (const table of names) await database.at({ table }).call("getTable", {}, { name: table });
}

async function expectComment(probe: Probe): Promise<void> {
  const table = await newTable(probe, { comment: TEXT });
  await table.call("getTable", {}, { schema: { comment: TEXT } });
}

export const encodingChecks: Check[] = [
  required(
    "encoding.java-paths",
    "In a path, + is a space and %2B a plus sign.",
    "Java form-encodes each name.",
    (probe) => expectNames(probe, ["a b", "a+b"]),
  ),
  required("encoding.python-paths", "In a path, %20 is a space.", "pypaimon percent-encodes each name.", (probe) =>
    expectNames(probe.speaking(PYPAIMON), ["a b"]),
  ),
  required("encoding.unicode-names", "Names are UTF-8.", "Engines allow any letter in a quoted name.", (probe) =>
    expectNames(probe, ["größe_订单"]),
  ),
  optional(
    "encoding.decoded-once",
    "A path is decoded only once.",
    "Clients encode a percent sign in a name, though few names have one.",
    (probe) => expectNames(probe, ["a%41"]),
  ),
  required(
    "encoding.queries",
    "In a query, both + and %20 are a space.",
    "pypaimon writes one and Java the other, and each signs it in its own way.",
    async (probe) => {
      const table = await newTable(probe);
      await addTable(table, "a b");
      for (const client of [table, table.speaking(PYPAIMON)]) {
        await client.call("listTables", { query: { tableNamePattern: "a b%" } }, { tables: ["a b"] });
      }
    },
  ),
  required(
    "encoding.text-plain",
    "A body is UTF-8 JSON even if it is sent as plain text.",
    "Java 1.3 and 1.4 label it so, with a bearer token.",
    (probe) => expectComment(probe.speaking({ contentType: "text/plain; charset=UTF-8" })),
  ),
  required(
    "encoding.no-content-type",
    "A body is UTF-8 JSON even without a content type.",
    "pypaimon sends none with a bearer token.",
    (probe) => expectComment(probe.speaking(PYPAIMON)),
  ),
  required(
    "encoding.python-bodies",
    "Extra keys, explicit nulls and pypaimon's spelling of a map are accepted.",
    "pypaimon 1.3 and 1.4 add a branch to each identifier, and all releases write types their own way.",
    async (probe) => {
      const table = (await probe.newDatabase()).at({ table: "orders" });
      const identifier = { ...table.identifier(), branch: null };
      const type = { type: "MAP<STRING, INT>", key: "STRING", value: "INT", nullable: true };
      const fields = [...FIELDS, { id: 3, name: "counts", type }];
      await table.call("createTable", { body: { identifier, schema: schemaWith({ fields }) } });
      await table.call("getTable", {}, { schema: { fields: [...FIELDS, { type: { key: "STRING", value: "INT" } }] } });
    },
  ),
  required(
    "encoding.success-status",
    "A creation is answered with 200, 202 or 204.",
    "From 1.3 Java takes 201 for an error.",
    async (probe) => {
      const database = await probe.newDatabase();
      const accepted = oneOf(200, 202, 204);
      probe.expect("the status", probe.lastStatus, accepted);
      await addTable(database, "orders");
      probe.expect("the status", probe.lastStatus, accepted);
    },
  ),
];
