import type { Consumer, SkippingConsumer } from "../../generated/types.ts";
import type { CatalogContext } from "../core/context.ts";
import { partingSnapshot } from "../pins/parting.ts";
import type { TableState } from "../state/table.ts";

/**
 * The target's consumers that will not read all that a fast-forward brings, having read other snapshots under the same
 * ids. That includes those that it moves back. Only their owners know whether reading again would do harm.
 * @param firstId The first snapshot that is copied.
 */
export async function skippingConsumers(
  context: CatalogContext,
  target: TableState,
  source: TableState,
  firstId: number,
  consumers: readonly Consumer[],
): Promise<SkippingConsumer[]> {
  if (consumers.every(({ nextSnapshot }) => nextSnapshot <= firstId)) return [];
  const parting = await partingSnapshot(context, target, source);
  const resetTo = Math.max(firstId, Number(parting?.id ?? 0) + 1);
  if (resetTo > source.branch.headId) return [];
  return consumers.flatMap(({ consumerId, nextSnapshot }) => (nextSnapshot > resetTo ? [{ consumerId, resetTo }] : []));
}
