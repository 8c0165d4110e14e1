import type { PartitionSpec } from "../../generated/types.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { touched } from "../core/objects/write.ts";
import type { TableRef } from "../state/ref.ts";
import { branchResource } from "../state/table.ts";
import { publishDone } from "./events.ts";
import { markRows } from "./rows.ts";
import { changePartitions, mapPartitions, rowNamer } from "./source.ts";

/** A partition that has gone, by expiry say, is passed over: Java would take a 404 for the table, and fail its job. */
export async function markPartitionsDone(
  context: CatalogContext,
  ref: TableRef,
  specs: readonly PartitionSpec[],
): Promise<void> {
  await changePartitions(
    context,
    ref,
    (_state, schema) => mapPartitions(context, specs, rowNamer(schema)),
    (held, partitions) => async (tx) => {
      const names = partitions.map(({ name }) => name);
      await markRows(tx, held.branch.id, names, touched(context));
      const entry = auditEntry(context, branchResource(held, ref.branch), { named: names.length, first: names[0] });
      await audit(tx, entry);
      await publishDone(tx, entry, held, partitions);
    },
  );
}
