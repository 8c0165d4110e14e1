import { CatalogError, MissingFiles } from "../../paimon/errors.ts";
import { unreadManifests } from "../../paimon/manifest/formats.ts";
import { reconcile, reconcileBranches, reconcileIfMissing } from "../changes/reconcile.ts";
import type { CatalogScope } from "../core/context.ts";
import { orReason } from "../core/failures.ts";
import { MAIN } from "../core/names.ts";
import { assessNeeds } from "../needs/assess.ts";
import { reload } from "../state/lookup.ts";
import { schemaOf, type TableState } from "../state/table.ts";
import { withStatistics } from "../statistics/compute.ts";
import { type Finding, notChecked } from "./finding.ts";
import type { Examination } from "./result.ts";
import { type CommitTimes, readCommitTimes } from "./rules/commit-times.ts";
import { checkConsumers } from "./rules/consumers.ts";
import { checkCopies } from "./rules/copies.ts";
import { failingJobs } from "./rules/failing-jobs.ts";
import { icebergLag } from "./rules/iceberg-lag.ts";
import { lossFinding, requireDataFiles } from "./rules/missing-files.ts";
import { fromNeeds } from "./rules/needs.ts";
import { commitsStopped } from "./rules/rhythm.ts";
import { skewedPartition } from "./rules/skew.ts";

/** An external table's commits make no events, so nothing tells that it is idle. */
const EXTERNAL_RECHECK_MS = 15 * 60_000;
const TRIES = 3;

export interface CheckOptions {
  /** When the check began, on the database's clock. */
  readonly now: number;
  readonly commitTimes: CommitTimes;
  /** Also look for the head's manifests and data files. */
  readonly thorough: boolean;
}

/** What kept a check from seeing the table. */
export function obstacle(detail: string): Examination {
  return { verdicts: [{ findings: [{ ...notChecked(detail, "The check is tried again."), mayPass: true }] }] };
}

function faulty(error: Error): Examination {
  return error instanceof MissingFiles ? { verdicts: [{ findings: [lossFinding(error)] }] } : obstacle(error.message);
}

function unknownStatistics({ branch }: TableState): Finding[] {
  if (branch.statistics === "known") return [];
  const format = unreadManifests(schemaOf(branch).options);
  const detail = `Its files cannot be counted, since its manifests ${format ? `are ${format}` : "cannot be read"}.`;
  const advice = format ? "Lakeward reads only Avro manifests." : "`lakeward doctor --statistics` shows why.";
  return [{ ...notChecked(detail, advice), mayPass: !format }];
}

/** A full comparison would hold a busy table at every check, so a managed one gets it only once it seems abandoned. */
async function upToDate(
  scope: CatalogScope,
  state: TableState,
  { commitTimes, now }: CheckOptions,
): Promise<TableState> {
  const { external } = state.table;
  const isQuiet = commitsStopped(commitTimes.rhythm, now).findings.length > 0;
  const current = await (external || isQuiet ? reconcile : reconcileIfMissing)(scope, state);
  if (external && state.branch.name === MAIN) await reconcileBranches(scope, current);
  return withStatistics(scope, current);
}

async function applyRules(scope: CatalogScope, found: TableState, options: CheckOptions): Promise<Examination> {
  const { db } = scope.services;
  const { now } = options;
  const state = await upToDate(scope, found, options);
  const { database, object, table, branch } = state;
  const name = { database: database.name, table: object.name, branch: branch.name };
  const { needs, dueAt, subject, policy } = await assessNeeds(scope, state, now);
  const manifests = await subject.manifests();
  if (manifests instanceof MissingFiles) throw manifests;
  if (!unreadManifests(subject.schema.options)) {
    if (manifests instanceof CatalogError) throw manifests;
    if (options.thorough) await requireDataFiles(scope, state);
  }

  const commitTimes = await readCommitTimes(subject, options.commitTimes);
  const verdicts = [
    { findings: fromNeeds(name, needs), dueAt },
    { findings: icebergLag(name, needs, policy) },
    await checkCopies(scope, state, now),
    await checkConsumers(subject, name),
    commitsStopped(commitTimes.rhythm, now),
    { findings: await failingJobs(db, state, needs) },
    { findings: branch.statistics === "known" ? await skewedPartition(db, name, branch) : unknownStatistics(state) },
    { findings: [], dueAt: table.external ? now + EXTERNAL_RECHECK_MS : null },
  ];
  return { verdicts, needs, commitTimes };
}

/** Applies every rule to a branch of a Paimon table. A fault of the table or its storage becomes a finding. */
export async function examine(scope: CatalogScope, found: TableState, options: CheckOptions): Promise<Examination> {
  for (let state = found, tries = 1; ; tries++) {
    const { intentKind } = state.table;
    if (intentKind === "create" || intentKind === "change") return obstacle("A change to the table is under way.");
    const outcome = await orReason(() => applyRules(scope, state, options));
    if (!(outcome instanceof Error)) return outcome;
    // The files of a head that has been replaced meanwhile may have expired.
    const current = await orReason(() => reload(scope.services, state));
    if (tries === TRIES || current instanceof Error || current.branch.head === state.branch.head)
      return faulty(outcome);
    state = current;
  }
}
