import { type Check, optional } from "../check.ts";
import { atLeast, INTEGER, oneOf, Rule, TEXT_MAP, UNSET } from "../pattern.ts";
import { NOT_FOUND, newTable, QUERY_AUTH } from "../samples.ts";

/** The last hour is of no use to a client, and a minute allows for the time that the request takes. */
const SHORTEST_LIFE_MS = 61 * 60_000;

const NO_MASKS = new Rule("empty", (masks) => Object.keys(masks ?? {}).length === 0);

export const dataAccessChecks: Check[] = [
  optional(
    "data-access.storage-options",
    "Storage credentials come as options, with expiresAtMillis.",
    "With data-token.enabled, clients open a table's files with them.",
    async (probe) => {
      const table = await newTable(probe);
      await table.call("getTableToken", {}, { token: TEXT_MAP, expiresAtMillis: INTEGER });
      await table.refuse("getTableToken", { path: { table: "absent" } }, NOT_FOUND);
    },
  ),
  optional(
    "data-access.lifetime",
    "Storage credentials last more than an hour.",
    "With less than an hour left, clients ask again before every file operation.",
    async (probe) =>
      (await newTable(probe)).call("getTableToken", {}, { expiresAtMillis: atLeast(Date.now() + SHORTEST_LIFE_MS) }),
  ),
  optional(
    "data-access.unrestricted",
    "A read that nothing restricts gets neither filters nor masks.",
    "Engines ask before each scan of a table with query-auth.enabled, and fail on an empty reply.",
    async (probe) => {
      const table = await newTable(probe, QUERY_AUTH);
      for (const select of [["id"], null]) {
        await table.call("authTableQuery", { body: { select } }, { filter: oneOf(UNSET, []), columnMasking: NO_MASKS });
      }
    },
  ),
];
