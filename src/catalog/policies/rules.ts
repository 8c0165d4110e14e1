import { inArray } from "drizzle-orm";
import type { Caller } from "../../access/caller.ts";
import type { Securable } from "../../access/rights.ts";
import type { Database } from "../../db/database.ts";
import { policies } from "../../db/schema/grants.ts";
import { CatalogError, invalid } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";
import type { Field } from "../../paimon/types/data-type.ts";
import { columnLimitsOn, permits } from "../state/policies/column-limits.ts";
import { maskedColumns } from "../state/policies/masked-columns.ts";
import {
  type BoundPolicy,
  bindPolicy,
  describePolicy,
  maskConflict,
  policiesOn,
  type StoredPolicy,
} from "../state/policies/policy.ts";

/** All that narrows one caller's reads of one table. */
export interface Rules {
  /** Expired ones too: a column grant stops giving access when it expires, and stops narrowing when it is revoked. */
  readonly limits: Readonly<Awaited<ReturnType<typeof columnLimitsOn>>>;
  readonly policies: readonly StoredPolicy[];
  /** Columns that a function masks from the caller. */
  readonly masked: readonly string[];
}

export async function rulesOn(db: Database, caller: Caller, table: Securable): Promise<Rules> {
  const seesAll = caller.admin || caller.principals.includes(table.owner) || caller.job?.tableId === table.id;
  const [limits, held, masked] = await Promise.all([
    columnLimitsOn(db, table.id, caller.principals),
    policiesOn(db, table.id, inArray(policies.principal, [...caller.principals])),
    seesAll ? [] : maskedColumns(db, table.id),
  ]);
  return { limits, policies: held, masked };
}

/** Whether a read may name the column. A policy's mask may still change its values. */
export function maySelectColumn({ limits, masked }: Rules): (column: string) => boolean {
  const tests = limits.map(permits);
  return (column) => !masked.includes(column) && tests.every((permitted) => permitted(column));
}

/** Whether the rules leave every value of the column as it is. */
export function isInClear(rules: Rules): (column: string) => boolean {
  const selectable = maySelectColumn(rules);
  const changed = new Set(rules.policies.map(({ column }) => column));
  return (column) => !changed.has(null) && !changed.has(column) && selectable(column);
}

export function describeFunctionMask(column: string): string {
  return `column ${quote(column)} is masked by a function that this engine cannot run`;
}

/**
 * The policies as an engine gets them. One that cannot be applied refuses every read, and is never left out.
 * @param refuse Makes the error, from a sentence that says why.
 */
export function bindRules(
  rules: Rules,
  fields: readonly Field[],
  refuse: (why: string) => CatalogError,
): BoundPolicy[] {
  const bound = rules.policies.map((policy) =>
    bindPolicy(policy, fields, (why) =>
      refuse(`${describePolicy(policy)} no longer fits, and must be replaced. ${why}`),
    ),
  );
  for (const mask of bound) {
    const covered = mask.column === null ? undefined : mask.columns.find((name) => rules.masked.includes(name));
    if (covered !== undefined) throw refuse(`${describeFunctionMask(covered)}, and ${describePolicy(mask)} reads it.`);
  }
  const conflict = maskConflict(bound);
  if (conflict) throw refuse(`${conflict}. One of the two must be dropped.`);
  return bound;
}

/** Why the rules refuse every read, if they do. */
export function conflictsIn(rules: Rules, fields: readonly Field[]): string[] {
  try {
    bindRules(rules, fields, invalid);
    return [];
  } catch (error) {
    if (error instanceof CatalogError) return [error.message];
    throw error;
  }
}
