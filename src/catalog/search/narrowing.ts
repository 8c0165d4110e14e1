import { and, eq, inArray } from "drizzle-orm";
import type { Caller } from "../../access/caller.ts";
import type { Database } from "../../db/database.ts";
import { isAnyOf } from "../../db/lists.ts";
import { grants, policies } from "../../db/schema/grants.ts";
import { maskBindings } from "../../db/schema/hive.ts";
import { groupBy } from "../../expression/groups.ts";
import { parseStored } from "../../paimon/json.ts";
import { isInClear, maySelectColumn, type Rules } from "../policies/rules.ts";
import { limitFromRow } from "../state/policies/column-limits.ts";
import { fromRow } from "../state/policies/policy.ts";
import { inBatches, readSources, type Source } from "./sources.ts";
import { columnsOf } from "./texts.ts";

/** `rulesOn` for many tables at once, none of which the caller owns. */
async function rulesOnEach(db: Database, caller: Caller, ids: readonly string[]): Promise<(id: string) => Rules> {
  const principals = [...caller.principals];
  const limits = await db
    .select()
    .from(grants)
    .where(
      and(isAnyOf(grants.objectId, ids, "uuid"), eq(grants.scope, "columns"), inArray(grants.principal, principals)),
    );
  const held = await db
    .select()
    .from(policies)
    .where(and(isAnyOf(policies.tableId, ids, "uuid"), inArray(policies.principal, principals)));
  const masked = await db
    .select()
    .from(maskBindings)
    .where(isAnyOf(maskBindings.tableId, ids, "uuid"));
  const limitsOn = groupBy(limits, ({ objectId }) => objectId);
  const heldOn = groupBy(held, ({ tableId }) => tableId);
  const maskedOn = groupBy(masked, ({ tableId }) => tableId);
  return (id) => ({
    limits: (limitsOn.get(id) ?? []).map(limitFromRow),
    policies: (heldOn.get(id) ?? []).map(fromRow),
    masked: (maskedOn.get(id) ?? []).map(({ onColumn }) => parseStored<string>(onColumn)),
  });
}

/** The columns that a protected copy would have, and the labels that the label routes give: never the table's own. */
function narrow(source: Source, rules: Rules): Source {
  const [isVisible, inClear] = [maySelectColumn(rules), isInClear(rules)];
  const clear = columnsOf(source.fields.filter(({ name }) => inClear(name)));
  const labelled = new Set(Array.from(clear, ({ field }) => field.id));
  return {
    ...source,
    fields: source.fields.filter(({ name }) => isVisible(name)),
    labels: source.labels.filter(({ fieldId }) => labelled.has(fieldId)),
  };
}

/**
 * The objects as the caller may see them. Call it in a repeatable-read transaction, since rules name their columns,
 * and a rename between two reads would uncover one.
 * @param closed The caller's `closedTables`.
 */
export async function* visibleSources(
  tx: Database,
  caller: Caller,
  closed: ReadonlySet<string>,
  ids: readonly string[],
): AsyncGenerator<Source> {
  for (const batch of await inBatches(tx, ids)) {
    const rulesOf = batch.some((id) => closed.has(id)) ? await rulesOnEach(tx, caller, batch) : undefined;
    for (const source of await readSources(tx, batch))
      yield rulesOf && closed.has(source.id) ? narrow(source, rulesOf(source.id)) : source;
  }
}
