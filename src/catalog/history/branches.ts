import type { CreateBranchRequest } from "../../generated/types.ts";
import { alreadyExists, invalid, notFound } from "../../paimon/errors.ts";
import { stringifyJson } from "../../paimon/json.ts";
import { READ_BRANCHES } from "../../paimon/schema/rules/history.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { settleAll } from "../../storage/concurrency.ts";
import { changeTable } from "../changes/change.ts";
import { type Change, type Put, type Step, together, writeHint } from "../changes/intent.ts";
import { type Need, openPaimonTable, refuseCopyReader } from "../changes/open.ts";
import { reconcileBranches } from "../changes/reconcile.ts";
import { auditEntry, auditList } from "../core/audit.ts";
import type { CatalogContext, CatalogScope } from "../core/context.ts";
import { checkName, isStorable, MAIN } from "../core/names.ts";
import { resourceOf } from "../core/objects/guard.ts";
import { Pins } from "../pins/files.ts";
import { pinNewBranch, unpinDropped } from "../pins/rules.ts";
import { branchIds } from "../state/branches.ts";
import { type BranchFiles, filesOf } from "../state/files.ts";
import { fingerprintOf } from "../state/head.ts";
import { lookUpById } from "../state/lookup.ts";
import { requireFiles } from "../state/missing-files.ts";
import type { TableRef } from "../state/ref.ts";
import { hasBranch, schemaOf, type TableState } from "../state/table.ts";
import { requireTag } from "../state/tags.ts";
import { requireNoGap } from "./gaps.ts";
import { JobGuard } from "./job-guard.ts";
import { copies } from "./snapshot-steps.ts";

export async function openWithBranches(context: CatalogContext, ref: TableRef, need: Need): Promise<TableState> {
  const state = await openPaimonTable(context, ref, need);
  await reconcileBranches(context, state);
  return state;
}

export async function otherBranch(
  { services }: CatalogScope,
  { table }: TableState,
  name: string,
): Promise<TableState> {
  const found = isStorable(name) ? await lookUpById(services, table.id, name) : undefined;
  if (found && hasBranch(found)) return found;
  throw notFound("BRANCH", name);
}

/**
 * For a schema from the past or from another branch, whose options may name a branch that has been removed since.
 * @param creating A branch that the same change adds.
 */
export async function requireReadBranches(
  context: CatalogContext,
  held: TableState,
  { id, options }: StoredSchema,
  creating?: string,
): Promise<void> {
  const present = await branchIds(context, held);
  for (const option of READ_BRANCHES) {
    const name = options[option]?.trim();
    if (!name || name === creating || present.has(name)) continue;
    throw invalid(
      `The option ${option} of schema ${id} names branch ${name}, which is gone. Create that branch first.`,
    );
  }
}

export async function listBranches(context: CatalogContext, ref: TableRef): Promise<string[]> {
  const state = await openWithBranches(context, ref, "read");
  await refuseCopyReader(context, state);
  const names = (await branchIds(context, state)).keys();
  return [...names].filter((name) => name !== MAIN);
}

async function checkFree(context: CatalogContext, held: TableState, name: string): Promise<void> {
  if ((await branchIds(context, held)).has(name)) throw alreadyExists("BRANCH", name);
}

async function planBranch(
  context: CatalogContext,
  held: TableState,
  request: CreateBranchRequest,
): Promise<Omit<Change, "audit">> {
  const { branch: name, fromTag } = request;
  const source = filesOf(context, held);
  const target = source.onBranch(name);
  const branchId = context.services.newId();
  if (typeof fromTag !== "string") {
    const effect = { do: "addBranch", branchId, name, schema: schemaOf(held.branch), head: null } as const;
    return { steps: together(copies(source, target, "schema", await source.ids("schema"))), effects: [effect] };
  }

  const readStart = async () => {
    const { snapshot, text } = await requireTag(source, fromTag);
    const [schema, atId] = await settleAll([
      source.schema(Number(snapshot.schemaId)),
      source.read("snapshot", Number(snapshot.id)),
    ]);
    return { snapshot, text, schema, atId };
  };
  const [{ snapshot, text, schema, atId }, schemaIds, pins] = await settleAll([
    readStart(),
    source.ids("schema"),
    Pins.read(context, held),
  ]);
  const id = Number(snapshot.id);
  if (!schema) throw invalid(`Tag ${fromTag} refers to schema ${snapshot.schemaId}, whose file is missing.`);
  await requireReadBranches(context, held, schema, name);
  const head = stringifyJson(snapshot);
  await pinNewBranch(pins, held.branch.name, name, snapshot);
  const guard = await JobGuard.read(context, held, `create branch ${name} from tag ${fromTag}`);
  guard.needTag(held.branch.name, id);
  guard.addPins(pins);
  const inherited = schemaIds.filter((schemaId) => schemaId <= schema.id);
  const steps: Step[] = [
    // The pins are written before the branch has a tag or a snapshot, so that no expiry sees those unpinned.
    ...together([...pins.writes(), ...copies(source, target, "schema", inherited)]),
    ...together([
      { do: "write", path: target.path("tag", fromTag), text },
      { do: "write", path: target.path("snapshot", id), text: head },
      writeHint(target.hint("snapshot", "EARLIEST"), id),
    ]),
    writeHint(target.hint("snapshot", "LATEST"), id),
  ];
  // After a fast-forward, a tag can be of another snapshot than the one that has its id here.
  const isInHistory = atId !== undefined && fingerprintOf(parseSnapshotFile(atId)) === fingerprintOf(snapshot);
  const sourceId = isInHistory ? held.branch.id : undefined;
  return { steps, effects: [{ do: "addBranch", branchId, name, schema, head, sourceId }] };
}

/** Empty, or holding the tag's snapshot. */
export async function createBranch(
  context: CatalogContext,
  ref: TableRef,
  request: CreateBranchRequest,
): Promise<void> {
  const state = await openWithBranches(context, ref, "alter");
  checkName("branch", request.branch);
  await changeTable(context, state, {}, async (held) => {
    await checkFree(context, held, request.branch);
    const audit = auditEntry(context, resourceOf(held), { branch: request.branch, fromTag: request.fromTag });
    return { ...(await planBranch(context, held, request)), audit };
  });
}

async function removable(context: CatalogContext, held: TableState, name: string): Promise<TableState> {
  if (name.toLowerCase() === MAIN) throw invalid("The main branch can be neither dropped nor renamed.");
  const branch = await otherBranch(context, held, name);
  await requireFiles(context, branch);
  for (const reader of [held, await otherBranch(context, held, MAIN)]) {
    const { options } = schemaOf(reader.branch);
    const option = reader.branch.name !== name && READ_BRANCHES.find((key) => options[key] === name);
    if (option)
      throw invalid(`Cannot remove branch ${name}, which the option ${option} names. Reset that option first.`);
  }
  return branch;
}

function removal(files: BranchFiles): Step {
  return { do: "deleteTree", path: files.prefix.slice(0, -1) };
}

/** Its data files stay until orphan clean-up finds them. */
export async function dropBranch(context: CatalogContext, ref: TableRef, name: string): Promise<void> {
  const state = await openWithBranches(context, ref, "updateAndAlter");
  await changeTable(context, state, { destructive: true }, async (held) => {
    const dropped = await removable(context, held, name);
    const pins = await Pins.read(context, held);
    unpinDropped(pins, name);
    const guard = await JobGuard.read(context, held, `drop branch ${name}`);
    guard.dropBranch(name);
    guard.addPins(pins);
    return {
      steps: [...pins.writes(), removal(filesOf(context, dropped)), ...pins.deletions()],
      effects: [{ do: "dropBranch", branchId: dropped.branch.id }],
      audit: auditEntry(context, resourceOf(held), { branch: name, ...auditList("deletedPins", pins.deleted()) }),
    };
  });
}

/** Object stores cannot move a folder, so its files are copied. */
async function copyTree(from: BranchFiles, to: BranchFiles, folder = ""): Promise<Put[]> {
  const { files, directories } = await from.store.list(`${from.root}/${from.prefix}${folder}`.slice(0, -1));
  const steps: Put[] = files
    .filter((file) => !file.startsWith("."))
    .map((file) => ({ do: "copy", from: from.prefix + folder + file, to: to.prefix + folder + file }));
  const nested = await Promise.all(directories.map((directory) => copyTree(from, to, `${folder}${directory}/`)));
  return [steps, ...nested].flat();
}

export async function renameBranch(
  context: CatalogContext,
  ref: TableRef,
  name: string,
  toBranch: string,
): Promise<void> {
  const state = await openWithBranches(context, ref, "alter");
  checkName("branch", toBranch);
  await changeTable(context, state, { destructive: true }, async (held) => {
    const renamed = await removable(context, held, name);
    await checkFree(context, held, toBranch);
    (await JobGuard.read(context, held, `rename branch ${name}`)).moveHistory(name);
    await requireNoGap(context, renamed);
    const files = filesOf(context, renamed);
    const [hinted, tree] = await settleAll([
      files.readPath(files.hint("snapshot", "EARLIEST")),
      copyTree(files, files.onBranch(toBranch)),
    ]);
    const lowest = Number(hinted);
    const { headId } = renamed.branch;
    const required = [files.path("schema", renamed.branch.schemaId), files.path("snapshot", headId)];
    const moves = tree.map((step) =>
      step.do === "copy" && required.includes(step.from) ? { ...step, required: "once" as const } : step,
    );
    const earliest: Step[] =
      headId > 0 ? [{ do: "markEarliest", branch: toBranch, lowest: lowest <= headId ? lowest : 0 }] : [];
    return {
      steps: [...together(moves), ...earliest, removal(files)],
      effects: [{ do: "renameBranch", branchId: renamed.branch.id, name: toBranch }],
      audit: auditEntry(context, resourceOf(held), { branch: name, to: toBranch }),
    };
  });
}
