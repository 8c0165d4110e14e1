import { partitionValues } from "../../expression/partition-values.ts";
import type { EventData, Snapshot } from "../../generated/types.ts";
import { parseStored, stringifyJson } from "../../paimon/json.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import type { CommitIntent } from "../changes/intent.ts";
import { LISTED_IN_EVENT } from "../core/publish.ts";
import { type Delta, totalsOf } from "../state/statistics/deltas.ts";
import type { TableState } from "../state/table.ts";

function partitionData(schema: StoredSchema, deltas: readonly Delta[]): EventData {
  if (schema.partitionKeys.length === 0) return {};
  const valuesOf = partitionValues(schema);
  const partitions = deltas
    .slice(0, LISTED_IN_EVENT)
    .map(({ name, spec, records }) => ({ name, values: valuesOf(parseStored(spec)), recordChange: records }));
  return { partitions, partitionCount: deltas.length };
}

export function commitEvent(
  { database, object, branch }: TableState,
  schema: StoredSchema,
  snapshot: Snapshot,
  deltas: readonly Delta[],
): CommitIntent["event"] {
  const data: EventData = {
    branch: branch.name,
    snapshotId: snapshot.id,
    commitKind: snapshot.commitKind,
    recordChange: deltas.length > 0 ? totalsOf(deltas).records : (snapshot.deltaRecordCount ?? undefined),
    ...partitionData(schema, deltas),
  };
  return { database: database.name, name: object.name, data: stringifyJson(data) };
}
