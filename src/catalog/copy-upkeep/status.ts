import { and, eq } from "drizzle-orm";
import { displayName } from "../../access/caller.ts";
import { privilegesOf } from "../../access/rights.ts";
import { readClock } from "../../db/clock.ts";
import { type CopySettingsRow, copies } from "../../db/schema/copies.ts";
import { engines } from "../../db/schema/engines.ts";
import { isOpenJob, jobs } from "../../db/schema/jobs.ts";
import type { ProtectedCopies, ProtectedCopy } from "../../generated/types.ts";
import { parseStored } from "../../paimon/json.ts";
import { LIMITS } from "../../paimon/limits.ts";
import { behindSince } from "../copies/age.ts";
import { tableObstacle } from "../copies/obstacles.ts";
import type { CatalogContext, CatalogScope } from "../core/context.ts";
import { NO_ENGINE } from "../engines/open.ts";
import { ageOf } from "../exact/current.ts";
import { openToManage } from "../policies/attach.ts";
import { copySettingsOf, liveCopiesOf, publishedOf } from "../state/copies.ts";
import { permits } from "../state/policies/column-limits.ts";
import type { TableRef } from "../state/ref.ts";
import { schemaOf, type TableState } from "../state/table.ts";
import { readerGroups } from "./readers.ts";
import { type Allotment, allot } from "./survey.ts";

const NAMED_READERS = 100;
const OVER_LIMIT = `A table has at most ${LIMITS.protectedCopies} copies. Give its readers fewer distinct sets of rules.`;

type Condition = Omit<ProtectedCopy, "principals" | "readerCount" | "filters" | "masks" | "hiddenColumns">;

async function conditionOf(
  scope: CatalogScope,
  source: TableState,
  settings: CopySettingsRow | undefined,
  { group, copy, hasRoom }: Allotment,
): Promise<Condition> {
  const { db } = scope.services;
  const obstacle = group.obstacle ?? tableObstacle(scope, source);
  if (obstacle) return { state: "impossible", cause: obstacle };
  if (!hasRoom) return { state: "overLimit", cause: OVER_LIMIT };
  if (!settings || !copy) return { state: settings ? "building" : "planned" };
  const [waiting] = await db
    .select({ cause: jobs.cause })
    .from(jobs)
    .where(and(isOpenJob, eq(jobs.copyId, copy.id)));
  const cause = waiting?.cause ?? copy.cause;
  const known = { id: copy.id, cause: cause === null ? undefined : parseStored<string>(cause) };
  const published = publishedOf(copy);
  if (!published) return { ...known, state: copy.cause === null ? "building" : "failing" };
  const now = await readClock(db);
  const age = ageOf(await behindSince(db, published, source.branch, now), now);
  const { recordCount, fileCount, fileSizeInBytes } = published.totals;
  return {
    ...{ ...known, recordCount, fileCount, fileSizeInBytes, ageSeconds: age ?? 0, refreshedAt: published.refreshedAt },
    state: age === undefined ? "current" : age > settings.maxAge ? "tooOld" : "behind",
  };
}

/** Each set of rules that the table's readers hold now, with the state of its copy. It checks no access. */
export async function describeCopies(
  scope: CatalogScope,
  source: TableState,
  settings: CopySettingsRow | undefined,
): Promise<ProtectedCopy[]> {
  const groups = await readerGroups(scope.services, source);
  const existing = await scope.services.db.select().from(copies).where(liveCopiesOf(source.table.id));
  const columns = schemaOf(source.branch).fields.map(({ name }) => name);
  return Promise.all(
    allot(scope, source, groups, existing).map(async (allotment) => {
      const { principals, readers, rules } = allotment.group;
      const isVisible = permits(rules.columns);
      return {
        ...(await conditionOf(scope, source, settings, allotment)),
        principals,
        readerCount: readers.length,
        readers: readers.slice(0, NAMED_READERS).map(displayName),
        filters: rules.filters.map((predicate) => ({ predicate })),
        masks: rules.masks.map(([onColumn, transform]) => ({ onColumn, transform })),
        hiddenColumns: columns.filter((name) => !isVisible(name)),
      };
    }),
  );
}

export async function getProtectedCopies(context: CatalogContext, ref: TableRef): Promise<ProtectedCopies> {
  const { db } = context.services;
  const source = await openToManage(context, ref);
  const settings = await copySettingsOf(db, source.table.id);
  const [engine] = await db
    .select()
    .from(engines)
    .where(settings && eq(engines.id, settings.engineId))
    .limit(1);
  const described = await describeCopies(context, source, settings);
  const mayKnowReaders = privilegesOf(context.caller).includes("AUDIT");
  return {
    settings: settings && { maxAgeSeconds: settings.maxAge, engine: engine?.name },
    obstacle: tableObstacle(context, source) ?? (engine ? undefined : NO_ENGINE),
    limit: LIMITS.protectedCopies,
    sourceBytes: source.branch.statistics === "known" ? Number(source.branch.fileSizeInBytes) : undefined,
    copies: mayKnowReaders ? described : described.map(({ readers: _, ...copy }) => copy),
  };
}
