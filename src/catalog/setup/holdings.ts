import { sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { isAnyOf } from "../../db/lists.ts";
import { grants, policies } from "../../db/schema/grants.ts";
import { inGroupsOf } from "../../expression/groups.ts";
import { stringifyJson } from "../../paimon/json.ts";
import { fromRow, type StoredPolicy } from "../state/policies/policy.ts";

export type GrantRow = typeof grants.$inferSelect;
type GrantKey = Pick<GrantRow, "objectId" | "scope" | "principal" | "access">;

/** Building a statement takes some microseconds for each parameter, and cannot be paused. */
export const ROWS_PER_STATEMENT = 250;

function keyOf({ objectId, scope, principal, access }: GrantKey): string {
  return `${objectId} ${scope} ${access} ${principal}`;
}

/** The grants and policies on some objects, read at once, edited in memory, and written at once. */
export class Holdings {
  private readonly grants = new Map<string, GrantRow>();
  private readonly policies = new Map<string, StoredPolicy[]>();
  private readonly editedGrants = new Set<string>();
  private readonly editedPolicies = new Set<string>();

  /** Call it once the epoch has begun, so that nobody else changes them. */
  static async read(tx: Database, ids: readonly string[]): Promise<Holdings> {
    const holdings = new Holdings();
    for (const row of await tx
      .select()
      .from(grants)
      .where(isAnyOf(grants.objectId, ids, "uuid")))
      holdings.grants.set(keyOf(row), row);
    for (const row of await tx
      .select()
      .from(policies)
      .where(isAnyOf(policies.tableId, ids, "uuid")))
      holdings.policies.set(`${row.tableId} ${row.principal}`, [
        ...holdings.policiesOf(row.tableId, row.principal),
        fromRow(row),
      ]);
    return holdings;
  }

  grant(key: GrantKey): GrantRow | undefined {
    return this.grants.get(keyOf(key));
  }

  setGrant(key: GrantKey, terms: Omit<GrantRow, keyof GrantKey> | undefined): void {
    if (terms) this.grants.set(keyOf(key), { ...key, ...terms });
    else this.grants.delete(keyOf(key));
    this.editedGrants.add(keyOf(key));
  }

  policiesOf(tableId: string, principal: string): readonly StoredPolicy[] {
    return this.policies.get(`${tableId} ${principal}`) ?? [];
  }

  setPolicies(tableId: string, principal: string, held: StoredPolicy[]): void {
    this.policies.set(`${tableId} ${principal}`, held);
    this.editedPolicies.add(`${tableId} ${principal}`);
  }

  async write(tx: Database): Promise<void> {
    const [grantKeys, policyKeys] = [[...this.editedGrants], [...this.editedPolicies]];
    const idOf = (key: string): string => key.slice(0, key.indexOf(" "));
    const { objectId, scope, access, principal } = grants;
    const grantKey = sql`concat_ws(' ', ${objectId}, ${scope}, ${access}, ${principal})`;
    const policyKey = sql`concat_ws(' ', ${policies.tableId}, ${policies.principal})`;
    // Each statement compares few keys, since Postgres walks an array for every row.
    for (const keys of inGroupsOf(ROWS_PER_STATEMENT, grantKeys)) {
      await tx.delete(grants).where(sql`${isAnyOf(objectId, keys.map(idOf), "uuid")} and ${isAnyOf(grantKey, keys)}`);
      const rows = keys.flatMap((key) => this.grants.get(key) ?? []);
      if (rows.length > 0) await tx.insert(grants).values(rows);
    }
    for (const keys of inGroupsOf(ROWS_PER_STATEMENT, policyKeys)) {
      await tx
        .delete(policies)
        .where(sql`${isAnyOf(policies.tableId, keys.map(idOf), "uuid")} and ${isAnyOf(policyKey, keys)}`);
      const rows = keys.flatMap((key) =>
        (this.policies.get(key) ?? []).map(({ principal, column, rule }) => {
          return { tableId: idOf(key), principal, onColumn: stringifyJson(column), rule };
        }),
      );
      for (const some of inGroupsOf(ROWS_PER_STATEMENT, rows)) await tx.insert(policies).values(some);
    }
  }
}
