import { copies } from "../../../db/schema/copies.ts";
import { span } from "../../../expression/quantities.ts";
import { LIMITS } from "../../../paimon/limits.ts";
import { behindSince } from "../../copies/age.ts";
import { tableObstacle } from "../../copies/obstacles.ts";
import { readerGroups } from "../../copy-upkeep/readers.ts";
import { type Allotment, allot } from "../../copy-upkeep/survey.ts";
import type { CatalogScope } from "../../core/context.ts";
import { MAIN } from "../../core/names.ts";
import { soonest } from "../../needs/need.ts";
import { copySettingsOf, liveCopiesOf, publishedOf } from "../../state/copies.ts";
import type { TableState } from "../../state/table.ts";
import type { Finding, Verdict } from "../finding.ts";

// Health is shown to callers who may not see a table's grants. So these findings give no rule, no reader and no count of
// either, and no cause that an engine has worded.

const DETAILS = "Whoever has GRANT on the table sees more with `lakeward copies list`.";

function blocked(obstacle: string): Finding {
  const advice = "Until that is mended, or its copies are turned off, its narrowed readers are refused.";
  return {
    kind: "copiesBlocked",
    severity: "critical",
    title: "Protected copies are blocked",
    detail: obstacle,
    advice,
  };
}

function tooOld(maxAgeMs: number, isFailing: boolean): Finding {
  const wayOut = isFailing
    ? "Its refreshes are failing. Mend the cause."
    : "Give its engine room for more jobs, or raise the maximum age.";
  return {
    kind: "copyTooOld",
    severity: "critical",
    title: "A protected copy is too old",
    detail: `It lags the table by more than the maximum age of ${span(maxAgeMs)}, so its readers are refused.`,
    advice: `${wayOut} ${DETAILS}`,
  };
}

const FAILING: Finding = {
  kind: "copyFailing",
  severity: "warning",
  title: "A protected copy's refresh keeps failing",
  detail: "Its last refresh failed in every attempt.",
  advice: `Mend the cause. The refresh is tried again by itself. ${DETAILS}`,
};

function leftOut(allotted: readonly Allotment[]): Finding[] {
  const without = allotted.filter(({ hasRoom }) => !hasRoom).map(({ group }) => group);
  if (without.length === 0) return [];
  const causes = [
    without.some(({ obstacle }) => obstacle) && "No copy can be made under the rules that some readers hold.",
    without.some(({ obstacle }) => !obstacle) && `The table has ${LIMITS.protectedCopies} copies, which is the limit.`,
  ];
  return [
    {
      kind: "readersWithoutCopy",
      severity: "warning",
      title: "Some readers get no protected copy",
      detail: causes.filter(Boolean).join(" "),
      advice: `Change the rules. ${DETAILS}`,
    },
  ];
}

/** A copy that lacks nothing sets no time for another check. */
export async function checkCopies(scope: CatalogScope, source: TableState, now: number): Promise<Verdict> {
  const { db } = scope.services;
  const settings = source.branch.name === MAIN && (await copySettingsOf(db, source.table.id));
  const groups = settings ? await readerGroups(scope.services, source) : [];
  if (!settings || groups.length === 0) return { findings: [] };
  const obstacle = tableObstacle(scope, source);
  if (obstacle) return { findings: [blocked(obstacle)] };

  const allotted = allot(scope, source, groups, await db.select().from(copies).where(liveCopiesOf(source.table.id)));
  const made = allotted.flatMap(({ copy }) => copy ?? []);
  const maxAgeMs = settings.maxAge * 1_000;
  const deadlines: number[] = [];
  for (const copy of made) {
    const published = publishedOf(copy);
    const since = published ? await behindSince(db, published, source.branch, now) : copy.createdAt;
    if (since !== undefined) deadlines.push(since + maxAgeMs + 1);
  }
  const isFailing = made.some(({ cause }) => cause !== null);
  const findings = [
    ...(deadlines.some((deadline) => deadline <= now) ? [tooOld(maxAgeMs, isFailing)] : []),
    ...(made.some(({ failures }) => failures > 0) ? [FAILING] : []),
    ...leftOut(allotted),
  ];
  return { findings, dueAt: soonest(now, deadlines) };
}
