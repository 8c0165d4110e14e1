import { and } from "drizzle-orm";
import { PUBLIC_ROLE } from "../../access/caller.ts";
import { isAnyOf } from "../../db/lists.ts";
import { memberships } from "../../db/schema/principals.ts";
import { groupBy } from "../../expression/groups.ts";
import { rulesObstacle } from "../copies/obstacles.ts";
import { keyOfRules, type RuleSet, ruleSetOf } from "../copies/rule-set.ts";
import type { Services } from "../core/services.ts";
import { mappedRoles } from "../permissions/last-seen.ts";
import { groupHolders, narrowedUsers } from "../permissions/narrowed-holders.ts";
import { type NarrowedTable, narrowedTables } from "../permissions/narrowed-tables.ts";
import { columnLimitsOn } from "../state/policies/column-limits.ts";
import { maskedColumns } from "../state/policies/masked-columns.ts";
import { policiesOn } from "../state/policies/policy.ts";
import { schemaOf, type TableState } from "../state/table.ts";

const USERS_AT_ONCE = 1_000;

/** The users who hold one set of rules. */
export interface ReaderGroup {
  readonly key: string;
  readonly rules: RuleSet;
  /** Those whose rules they hold. */
  readonly principals: string[];
  readonly readers: string[];
  /** Why they can have no copy. */
  readonly obstacle: string | undefined;
}

/** Each user whom rules bind and who may read the table, with those of their principals that have a rule there. */
async function boundReaders(services: Services, table: NarrowedTable): Promise<Map<string, Set<string>>> {
  const { db } = services;
  const ruled = new Set(table.rules.map(({ principal }) => principal));
  const holders = await groupHolders(db, await mappedRoles(services));
  const held = new Map<string, Set<string>>();
  for (let after: string | undefined = ""; after !== undefined; ) {
    const users = await narrowedUsers(db, { ...table, using: table.reading }, holders, after, USERS_AT_ONCE);
    for (const user of users) held.set(user, new Set([user, PUBLIC_ROLE].filter((one) => ruled.has(one))));
    const hasRule = and(isAnyOf(memberships.member, users), isAnyOf(memberships.role, [...ruled]));
    for (const { member, role } of await db.select().from(memberships).where(hasRule)) held.get(member)?.add(role);
    after = users[USERS_AT_ONCE - 1];
  }
  for (const [role, users] of holders) if (ruled.has(role)) for (const user of users) held.get(user)?.add(role);
  return held;
}

/**
 * The distinct sets of rules that a table's readers hold, the most widely held first. It goes by the groups that each
 * user was last seen with, so it decides which copies are made, and never who gets one.
 */
export async function readerGroups(services: Services, source: TableState): Promise<ReaderGroup[]> {
  const { db } = services;
  const { id } = source.table;
  const [table] = await narrowedTables({ services, time: services.now() }, [id]);
  if (!table || table.rules.length === 0) return [];
  const [limits, policies, masked] = await Promise.all([
    columnLimitsOn(db, id),
    policiesOn(db, id),
    maskedColumns(db, id),
  ]);
  const [limitsOf, policiesOf] = [groupBy(limits, (one) => one.principal), groupBy(policies, (one) => one.principal)];
  const schema = schemaOf(source.branch);
  const alike = groupBy([...(await boundReaders(services, table))], ([, held]) => JSON.stringify([...held].sort()));
  const groups = [...alike.values()].map((users): ReaderGroup => {
    const principals = [...(users[0]?.[1] ?? [])].sort();
    const held = {
      limits: principals.flatMap((principal) => limitsOf.get(principal) ?? []),
      policies: principals.flatMap((principal) => policiesOf.get(principal) ?? []),
      masked,
    };
    const rules = ruleSetOf(held);
    const readers = users.map(([user]) => user);
    return { key: keyOfRules(rules), rules, principals, readers, obstacle: rulesObstacle(held, schema) };
  });
  return [...groupBy(groups, ({ key, obstacle }) => `${key} ${obstacle}`).values()]
    .flatMap((same) => {
      const principals = [...new Set(same.flatMap((group) => group.principals))].sort();
      return same[0] ? [{ ...same[0], principals, readers: same.flatMap((group) => group.readers).sort() }] : [];
    })
    .sort((a, b) => b.readers.length - a.readers.length || a.key.localeCompare(b.key));
}
