import { and, eq, type SQL } from "drizzle-orm";
import type { Database } from "../../../db/database.ts";
import { policies } from "../../../db/schema/grants.ts";
import { CatalogError } from "../../../paimon/errors.ts";
import { parseStored } from "../../../paimon/json.ts";
import { quote } from "../../../paimon/json-object.ts";
import { bindMask, bindPredicate } from "../../../paimon/predicate/index.ts";
import type { Field } from "../../../paimon/types/data-type.ts";

/** A mask on `column`, or a row filter where that is null. */
export interface PolicyKey {
  readonly principal: string;
  readonly column: string | null;
}

export interface StoredPolicy extends PolicyKey {
  /** The predicate or transform, as JSON text. */
  readonly rule: string;
}

export interface BoundPolicy extends StoredPolicy {
  /** The columns that it masks or reads. */
  readonly columns: readonly string[];
}

export function fromRow({ principal, onColumn, rule }: typeof policies.$inferSelect): StoredPolicy {
  return { principal, column: parseStored<string | null>(onColumn), rule };
}

export async function policiesOn(db: Database, tableId: string, where?: SQL): Promise<StoredPolicy[]> {
  const rows = await db
    .select()
    .from(policies)
    .where(and(eq(policies.tableId, tableId), where))
    .orderBy(policies.principal, policies.onColumn);
  return rows.map(fromRow);
}

export function describePolicy({ principal, column }: PolicyKey): string {
  return column === null ? `the row filter of ${principal}` : `the mask of ${principal} on column ${quote(column)}`;
}

/** @param refuse Makes the error for a policy that does not fit the columns, from a sentence that says why. */
export function bindPolicy(
  policy: StoredPolicy,
  fields: readonly Field[],
  refuse: (why: string) => CatalogError,
): BoundPolicy {
  const { rule, column } = policy;
  try {
    const { json, columns } = column === null ? bindPredicate(rule, fields) : bindMask(rule, column, fields);
    return { ...policy, rule: json, columns };
  } catch (error) {
    throw error instanceof CatalogError ? refuse(error.message) : error;
  }
}

/** Why one reader cannot be given all these masks, if so. Masks read raw values, so one could undo another. */
export function maskConflict(held: readonly BoundPolicy[]): string | undefined {
  const masks = new Map<string, BoundPolicy>();
  for (const policy of held) {
    if (policy.column === null) continue;
    const other = masks.get(policy.column);
    if (other) return `${describePolicy(policy)} competes with that of ${other.principal}`;
    masks.set(policy.column, policy);
  }
  for (const mask of masks.values()) {
    const exposed = mask.columns.map((name) => masks.get(name)).find((other) => other && other !== mask);
    if (exposed) return `${describePolicy(mask)} would expose the values under ${describePolicy(exposed)}`;
  }
  return undefined;
}
