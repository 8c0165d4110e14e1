import type { Database } from "../../db/database.ts";
import type { Change } from "../intents/intent.ts";
import type { TableState } from "../tables/state.ts";

export async function keepRules(_db: Database, _held: TableState, change: Change): Promise<Change> {
  return change;
}
