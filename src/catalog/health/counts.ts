import { count } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { health } from "../../db/schema/health.ts";
import type { HealthFindingKind, HealthStatus } from "../../generated/types.ts";
import { parseStored } from "../../paimon/json.ts";
import { KIND_ORDER } from "./finding.ts";

/** Each branch counts as a table. Every status and kind is there, if only with 0. */
export interface FindingCounts {
  readonly tables: Record<HealthStatus, number>;
  /** How many tables have a finding of each kind. */
  readonly findings: Partial<Record<HealthFindingKind, number>>;
}

/** Across all catalogs, by one scan of a narrow row for each branch. */
export async function countFindings(db: Database): Promise<FindingCounts> {
  const { status, kinds } = health;
  const groups = await db.select({ status, kinds, size: count() }).from(health).groupBy(status, kinds);
  const tables = { critical: 0, warning: 0, unknown: 0, healthy: 0 };
  const findings: FindingCounts["findings"] = Object.fromEntries(Object.keys(KIND_ORDER).map((kind) => [kind, 0]));
  for (const group of groups) {
    tables[group.status] += group.size;
    for (const kind of parseStored<HealthFindingKind[]>(group.kinds))
      findings[kind] = (findings[kind] ?? 0) + group.size;
  }
  return { tables, findings };
}
