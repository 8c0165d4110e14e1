/** The crowd of empty tables that makes the catalog `default` as large as a company's. It is the same on every run. */
import type { Client } from "../../../src/client/client.ts";
import type { DataField } from "../../../src/generated/types.ts";

const AT_ONCE = 16;

const TEAMS = ["ads", "billing", "crm", "fraud", "growth", "logistics", "payroll", "support", "telemetry", "web"];
const LAYERS = ["core", "mart", "raw"];
const ROLES = ["agg", "dim", "fact", "src", "stg"];
const SUBJECTS = [
  "Account",
  "campaign",
  "Invoice",
  "parcel",
  "Session",
  "shipment",
  "Subscription",
  "ticket",
  "voucher",
  "Wallet",
];
const GRAINS = ["daily", "hourly"];

/** 30 names, such as `billing_mart`. */
export const CROWD_DATABASES = TEAMS.flatMap((team) => LAYERS.map((layer) => `${team}_${layer}`));

/** 100 tables in each database, such as `fact_Invoice_daily`. */
const NAMES = ROLES.flatMap((role) =>
  SUBJECTS.flatMap((subject) => GRAINS.map((grain) => ({ name: `${role}_${subject}_${grain}`, role, subject, grain }))),
);

type Column = Omit<DataField, "id">;

interface CrowdTable {
  readonly database: string;
  readonly name: string;
  readonly comment?: string;
  readonly columns: readonly Column[];
  readonly partitionKeys?: string[];
  readonly primaryKeys?: string[];
}

const CUSTOMER: Column = { name: "customer_id", type: "BIGINT", description: "Who it belongs to" };
const DAY: Column = { name: "day", type: "DATE" };
const AMOUNT: Column = { name: "amount", type: "DECIMAL(12, 2)", description: "In euros" };

function tablesOf(database: string): CrowdTable[] {
  return NAMES.map(({ name, role, subject, grain }, at) => {
    const key = `${subject.toLowerCase()}_key`;
    return {
      database,
      name,
      comment: at % 3 === 0 ? undefined : `${subject} figures of ${database.replace("_", " ")}, loaded ${grain}`,
      columns: [
        { name: key, type: "BIGINT NOT NULL" },
        // Two tables in each database.
        ...(role === "dim" && subject === "Account" ? [CUSTOMER] : []),
        role === "dim" ? { name: "title", type: "STRING" } : AMOUNT,
        DAY,
      ],
      primaryKeys: role === "dim" ? [key] : [],
      partitionKeys: role === "fact" ? [DAY.name] : [],
    };
  });
}

/** Each has words that no other table has. */
const NEEDLES: CrowdTable[] = [
  {
    database: "fraud_mart",
    name: "fact_Chargeback_daily",
    comment: "Disputed card payments",
    columns: [{ name: "dispute_key", type: "BIGINT NOT NULL" }, CUSTOMER, AMOUNT, DAY],
    partitionKeys: [DAY.name],
  },
  {
    database: "logistics_raw",
    name: "仓库库存",
    comment: "每个仓库的每日库存数量",
    columns: [{ name: "数量", type: "INT", description: "可售件数" }, DAY],
  },
  {
    database: "crm_raw",
    name: "src_contact_feed",
    columns: [{ name: "home", type: { type: "ROW", fields: [{ id: 100, name: "postal_code", type: "STRING" }] } }, DAY],
  },
];

export async function createCrowd(client: Client): Promise<void> {
  for (const name of CROWD_DATABASES) {
    const [team, layer] = name.split("_");
    const options = { comment: `The ${layer} layer of the ${team} team` };
    await client.call("createDatabase", { path: { prefix: "default" }, body: { name, options } });
  }
  const tables = [...NEEDLES, ...CROWD_DATABASES.flatMap(tablesOf)].values();
  async function work(): Promise<void> {
    for (const { database, name, columns, ...rest } of tables) {
      const schema = { fields: columns.map((column, id) => ({ id, ...column })), ...rest };
      const body = { identifier: { database, object: name }, schema };
      await client.call("createTable", { path: { prefix: "default", database }, body });
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}
