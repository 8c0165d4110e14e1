import { eq, sql } from "drizzle-orm";
import { type Replica, scoped } from "../../db/replica.ts";
import { tables } from "../../db/schema/tables.ts";
import { CatalogError, unavailable } from "../../paimon/errors.ts";
import type { CatalogScope } from "../context.ts";
import { BranchFiles } from "../tables/files.ts";
import { reload, type TableRow, type TableState } from "../tables/state.ts";
import { drive } from "./drive.ts";
import { abandoned, lapse, takeOver } from "./lease.ts";
import { inTurn, type Turn } from "./turns.ts";

const holderOf = scoped(({ db }: Replica) =>
  db
    .select({ holder: tables.holder, abandoned: sql<boolean>`${abandoned}` })
    .from(tables)
    .where(eq(tables.id, sql.placeholder("id")))
    .prepare("table_holder"),
);

/** Finishes, or clears away, what an absent holder left. Does nothing if the holder turns out to be at work. */
export async function rescue(
  scope: CatalogScope,
  table: Pick<TableRow, "id" | "location">,
  holder: string,
): Promise<void> {
  const { services } = scope;
  const found = { tableId: table.id, holder };
  if (await lapse(services.db, found)) return;
  const files = new BranchFiles(scope, table.location);
  const taken = await takeOver(services, found);
  if (!taken) return;
  services.log.warn({ table: table.id, intent: taken.intent.kind }, "finishing an interrupted change");
  try {
    await drive(services, { ...taken, files, resumed: true });
  } catch (error) {
    if (!(error instanceof CatalogError)) throw error;
    throw unavailable(`An earlier change to this table cannot be finished yet. ${error.message}`, error);
  }
}

const LONGEST_PAUSE_MS = 200;

/** Returns once the table's holder, if it has one, has let go. It may have another by then. */
export async function outwait(scope: CatalogScope, table: TableRow, turn: Turn): Promise<void> {
  let awaited: string | undefined;
  for (let pause = 1; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const [row] = await holderOf(scope.services).execute({ id: table.id });
    if (!row?.holder || (awaited && row.holder !== awaited)) return;
    awaited = row.holder;
    turn.checkPatience();
    if (row.abandoned) await rescue(scope, table, row.holder);
    else await scope.services.sleep(pause);
  }
}

/** The table once the intent that is pending in `state`, if any, has been finalised or aborted. */
export async function settled(scope: CatalogScope, state: TableState): Promise<TableState> {
  if (state.table.intentKind === null) return state;
  return inTurn(scope.services, state.table.id, async (turn) => {
    let current = await reload(scope.services, state);
    // Recording and taking over leave the version alone, so it changes only when the intent is over.
    while (current.table.intentKind !== null && current.table.version === state.table.version) {
      await outwait(scope, current.table, turn);
      current = await reload(scope.services, state);
    }
    return current;
  });
}
