import { MissingFiles } from "../../paimon/errors.ts";
import type { CatalogScope } from "../core/context.ts";
import { filesOf, startOfLastRun } from "../state/files.ts";
import { branchResource, type TableState } from "../state/table.ts";

/**
 * Refuses a branch whose middle snapshots are missing, which a change would take for expired ones. Expiry deletes from
 * the bottom, and a fast-forward that leaves a gap points EARLIEST above it. So a gap shows that files are missing only
 * if the snapshot that EARLIEST names is there below it.
 */
export async function requireNoGap(scope: CatalogScope, state: TableState): Promise<void> {
  const files = filesOf(scope, state);
  const ids = (await files.ids("snapshot")).filter((id) => id <= state.branch.headId);
  const start = startOfLastRun(ids);
  if (start === undefined || start === ids[0]) return;
  const hint = files.hint("snapshot", "EARLIEST");
  const earliest = Number(await files.readPath(hint));
  // A listing that overlaps an expiry can show a gap too, but then the lowest file has gone by now.
  if (!(earliest < start && (await files.has("snapshot", earliest)))) return;
  throw new MissingFiles(
    `Files of table ${branchResource(state, state.branch.name).name} are missing from ${state.table.location}: ` +
      `${files.path("snapshot", start - 1)} is absent, though older snapshots are there. Is its storage still being ` +
      `copied? If they are gone for good, write ${start} into ${hint}.`,
  );
}
