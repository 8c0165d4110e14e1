import { and, eq, getTableColumns, lt, sql } from "drizzle-orm";
import { displayName } from "../../access/caller.ts";
import { databaseNow } from "../../db/columns.ts";
import { type CopyRow, type CopySettingsRow, copies, copySettings } from "../../db/schema/copies.ts";
import { serverState } from "../../db/schema/server.ts";
import { span } from "../../expression/quantities.ts";
import { type CatalogError, CopyNotReady, forbidden } from "../../paimon/errors.ts";
import { LIMITS } from "../../paimon/limits.ts";
import type { TableDefinition } from "../../paimon/schema/table-schema.ts";
import { isRecentlyReconciled, noteReconciled, withCurrentHead } from "../changes/head-check.ts";
import type { CatalogContext } from "../core/context.ts";
import { attempt, orReason } from "../core/failures.ts";
import { resourceOf } from "../core/objects/guard.ts";
import { ageOf } from "../exact/current.ts";
import { rulesOfReader } from "../policies/query-auth.ts";
import type { Rules } from "../policies/rules.ts";
import { liveCopiesOf, publishedOf, rebuildCopy, requestSurvey } from "../state/copies.ts";
import { filesOf } from "../state/files.ts";
import { schemaOf, type TableState } from "../state/table.ts";
import { behindSince } from "./age.ts";
import { copyDefinition } from "./definition.ts";
import { rulesObstacle, tableObstacle } from "./obstacles.ts";
import { fitsBasis, keyOfRules, ruleSetOf } from "./rule-set.ts";
import { asTable } from "./view.ts";

/** A reader's copy or, if it cannot be served now, why not and what it would look like. */
export type Offer = TableState | { readonly refusal: Error; readonly definition: TableDefinition };

/** About what a sweep and a small refresh take. */
const SOON_MS = 30_000;
const SURVEY_PAUSE_MS = 10_000;

function refused({ caller }: CatalogContext, source: TableState, why: string): CatalogError {
  const resource = resourceOf(source);
  const who = `User ${displayName(caller.user)} is narrowed on table ${resource.name}`;
  return forbidden(`${who}, and gets no protected copy of it. ${why}`, resource);
}

/**
 * The cause of a failure is not for the reader, since an engine may have quoted a hidden value in it. The wait is only in
 * the message: clients would sit out a `Retry-After` five times, in silence, before they showed it.
 */
function notServed(source: TableState, state: string, copy?: CopyRow & { now: number }): CatalogError {
  const wait = SOON_MS + Math.max(0, copy ? copy.restUntil - copy.now : 0);
  const failing = copy?.cause ? " Its last refresh failed, and someone with GRANT on the table can see why." : "";
  const message = `Your protected copy of table ${resourceOf(source).name} ${state}.${failing} Try again in ${span(wait)}.`;
  return new CopyNotReady(message);
}

/** A reader's groups can change without an epoch, so the survey may not know of their rules. */
async function withoutCopy(context: CatalogContext, source: TableState): Promise<CatalogError> {
  const { services } = context;
  const { db } = services;
  const isTable = eq(copySettings.tableId, source.table.id);
  const isSurveyed = and(isTable, sql`${copySettings.surveyedIn} = (select ${serverState.epoch} from ${serverState})`);
  const isFull = (await db.$count(copies, liveCopiesOf(source.table.id))) >= LIMITS.protectedCopies;
  const isFinal = isFull && (await db.$count(copySettings, isSurveyed)) > 0;
  const isRested = lt(copySettings.surveyedAt, sql`${databaseNow} - ${SURVEY_PAUSE_MS}`);
  await attempt(services, "ask for a protected copy", () => requestSurvey(db, and(isSurveyed, isRested)));
  if (!isFinal) return notServed(source, "is being made");
  const why = `It has ${LIMITS.protectedCopies} copies for other sets of rules, which is the limit.`;
  return refused(context, source, `${why} Someone with GRANT on it can give its readers fewer distinct rules.`);
}

/** A restored database may name a snapshot that has long been deleted, or whose id has been used again. */
async function hasFiles(context: CatalogContext, state: TableState): Promise<boolean> {
  if (isRecentlyReconciled(context, state)) return true;
  if ((await filesOf(context, state).read("snapshot", state.branch.headId)) !== state.branch.head) return false;
  noteReconciled(context, state);
  return true;
}

async function serve(
  context: CatalogContext,
  source: TableState,
  { maxAge }: CopySettingsRow,
  rules: Rules,
): Promise<TableState> {
  const { db } = context.services;
  const schema = schemaOf(source.branch);
  const obstacle = tableObstacle(context, source) ?? rulesObstacle(rules, schema);
  if (obstacle) throw refused(context, source, obstacle);
  const [copy] = await db
    .select({ ...getTableColumns(copies), now: databaseNow })
    .from(copies)
    .where(and(liveCopiesOf(source.table.id), eq(copies.key, keyOfRules(ruleSetOf(rules)))));
  if (!copy) throw await withoutCopy(context, source);
  const published = publishedOf(copy);
  if (!published || !fitsBasis(copy, schema)) throw notServed(source, "is being made", copy);
  const age = ageOf(await behindSince(db, published, source.branch, copy.now), copy.now);
  if (age !== undefined && age > maxAge)
    throw notServed(source, `lags the table by more than its maximum age of ${span(maxAge * 1_000)}`, copy);
  const state = asTable(source, copy, published, age);
  if (await hasFiles(context, state)) return state;
  await rebuildCopy(db, copy);
  throw notServed(source, "is being made again", copy);
}

/**
 * The copy that has exactly the rules which the caller holds now. They are read anew for each request, so no change of
 * rules or memberships leaves a reader with the old copy, on any replica.
 * @param opened The table's main branch, which the caller may select from.
 */
export async function offerCopy(
  context: CatalogContext,
  opened: TableState,
  settings: CopySettingsRow,
): Promise<Offer> {
  const current = await orReason(() => withCurrentHead(context, opened));
  const [rules, source] = await rulesOfReader(context, current instanceof Error ? opened : current);
  const served = current instanceof Error ? current : await orReason(() => serve(context, source, settings, rules));
  if (!(served instanceof Error)) return served;
  return { refusal: served, definition: copyDefinition(ruleSetOf(rules), schemaOf(source.branch)) };
}
