import { stalledConsumer } from "../../src/catalog/health/rules/consumers.ts";
import { fromNeeds } from "../../src/catalog/health/rules/needs.ts";
import { rescaleCall } from "../../src/catalog/health/rules/skew.ts";
import { parseSchemaFile } from "../../src/paimon/schema/table-schema.ts";

// The engines' `HealthFixTest` makes a small table of this name and shape.
const NAME = { database: "health", table: "ailing", branch: "main" };
const SCHEMA = parseSchemaFile(
  JSON.stringify({
    version: 3,
    id: 0,
    fields: ["id", "dt", "region"].map((name, id) => ({ id, name, type: id === 0 ? "INT" : "STRING" })),
    highestFieldId: 2,
    partitionKeys: ["dt", "region"],
    primaryKeys: ["id", "dt", "region"],
    options: { bucket: "1" },
  }),
);

const needs = (["compact", "expireSnapshots"] as const).map((task) => ({ task, detail: "", amount: 100, due: true }));
const findings = [
  ...fromNeeds(NAME, needs),
  stalledConsumer(NAME, { consumerId: "gone", unread: 100, since: undefined }, 0),
  { title: "Skewed partition", sql: rescaleCall(NAME, SCHEMA, { dt: "2030-01-01", region: "eu" }, 2) },
];

/** The SQL that health findings offer, by the finding's title and by engine, as JSON. */
export const HEALTH_FIXES = JSON.stringify(Object.fromEntries(findings.map(({ title, sql }) => [title, sql])));
