import { changeTable } from "../changes/change.ts";
import { auditEntry, auditList } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { planRewind, type Rewind, readConsumers } from "../history/consumers.ts";
import { filesOf } from "../state/files.ts";
import { branchResource, type TableState } from "../state/table.ts";
import type { Check } from "./check.ts";

async function findAhead(context: CatalogContext, state: TableState): Promise<Rewind> {
  const files = filesOf(context, state);
  const consumers = await readConsumers(files);
  if (consumers.length === 0) return { steps: [], moved: [] };
  // Listed after the consumers were read, so that one that has just read a new commit does not seem to be ahead.
  const newest = await files.newestId();
  return planRewind(files, consumers, Math.max(newest, state.branch.headId));
}

function moveBack(context: CatalogContext, state: TableState): Promise<void> {
  return changeTable(context, state, {}, async (held) => {
    const { steps, moved } = await findAhead(context, held);
    if (moved.length === 0) return undefined;
    const detail = { problem: "consumerAhead", ...auditList("movedConsumers", moved) };
    const audit = auditEntry(context, branchResource(held, held.branch.name), detail);
    return { steps, effects: [], audit, ownerOnly: true };
  });
}

/** A consumer's file that was away during a rollback comes back with its old position. */
export const consumersAhead: Check = async (context, state) => {
  const { moved } = await findAhead(context, state);
  const [first] = moved;
  if (!first) return undefined;
  const positions = moved.map(({ consumerId, from }) => `${consumerId} (at ${from})`).join(", ");
  const detail = `The next snapshot will be ${first.to}, but consumers wait for a later one and would skip commits: ${positions}. Stop their jobs, and move them back with \`lakeward doctor --repair\`.`;
  return { problem: "consumerAhead", detail, repair: () => moveBack(context, state) };
};
