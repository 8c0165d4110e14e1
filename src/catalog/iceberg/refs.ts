import type { ServedRef } from "../../iceberg/metadata.ts";
import { groupsOf } from "../../paimon/exact/census.ts";
import { checkDefinition } from "../../paimon/exact/rules.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { parseSnapshotFile, type Snapshot } from "../../paimon/snapshot.ts";
import { parseTag } from "../../paimon/tag.ts";
import { reconcile } from "../changes/reconcile.ts";
import type { CatalogScope } from "../core/context.ts";
import { MAIN } from "../core/names.ts";
import { type Commit, History } from "../exact/history.ts";
import { type Schemas, schemasOf } from "../exact/schemas.ts";
import { branchIds } from "../state/branches.ts";
import { digest } from "../state/head.ts";
import { lookUpById } from "../state/lookup.ts";
import { parseWhole } from "../state/missing-files.ts";
import { hasBranch, type TableState } from "../state/table.ts";
import { tagNames } from "../state/tags.ts";
import { unlessFaulty } from "./derived-files.ts";
import { layoutOf } from "./deriver.ts";

const MOST_TAGS = 100;
const MOST_BRANCHES = 20;

/** A tag or a branch's head, which may yet turn out not to be exact. */
export interface Candidate extends Omit<ServedRef, "target"> {
  readonly history: History;
  readonly snapshot: Snapshot;
  /** Undefined if the table's schemas do not describe its files. */
  commit(): Promise<Commit | undefined>;
}

/** The last by name, which for automatic tags are the newest. */
async function tagsOf(history: History, names: readonly string[]): Promise<Candidate[]> {
  const tags: Candidate[] = [];
  for await (const [name, text] of history.files.readEach("tag", names.toSorted().reverse().slice(0, MOST_TAGS))) {
    const snapshot = parseWhole(text, parseTag)?.snapshot;
    if (snapshot) tags.push({ name, type: "tag", history, snapshot, commit: () => history.commitOf(snapshot) });
  }
  return tags;
}

function readsAlike(a: StoredSchema, b: StoredSchema): boolean {
  const reading = ({ fields, options }: StoredSchema): string =>
    digest([
      fields,
      options["merge-engine"],
      options["deletion-vectors.merge-on-read"],
      options["postpone.merge-on-read"],
    ]);
  return reading(a) === reading(b);
}

/** Iceberg reads a branch with the table's schemas, and a Paimon branch numbers its own. */
async function branchOf(
  scope: CatalogScope,
  main: TableState,
  schemas: Schemas,
  name: string,
): Promise<Candidate | undefined> {
  const found = await lookUpById(scope.services, main.table.id, name);
  if (!found || !hasBranch(found)) return undefined;
  const state = found.table.external ? await reconcile(scope, found) : found;
  const own = await schemasOf(scope, state);
  checkDefinition(own.current);
  if (state.branch.head === null || layoutOf(state) !== layoutOf(main) || !readsAlike(own.current, schemas.current))
    return undefined;

  const history = new History(scope, state);
  async function commit(): Promise<Commit | undefined> {
    const head = await history.head();
    const used = head ? [Number(head.snapshot.schemaId), ...groupsOf(head.census).map(({ schemaId }) => schemaId)] : [];
    return used.every((id) => readsAlike(own.at(id), schemas.at(id))) ? head : undefined;
  }
  return { name, type: "branch", history, snapshot: parseSnapshotFile(state.branch.head), commit };
}

/** Iceberg has one set of names for both, so a name that a tag and a branch share stands for neither. */
export async function candidateRefs(
  scope: CatalogScope,
  state: TableState,
  history: History,
  schemas: Schemas,
): Promise<Candidate[]> {
  if (state.copy) return [];
  const tags = await tagNames(history.files);
  const branches = state.branch.name === MAIN ? [...(await branchIds(scope, state)).keys()] : [MAIN];
  const heads = branches
    .filter((name) => name !== MAIN && !tags.includes(name))
    .slice(0, MOST_BRANCHES)
    .map((name) => unlessFaulty(() => branchOf(scope, state, schemas, name)));
  const [found, tagged] = await Promise.all([
    Promise.all(heads),
    tagsOf(
      history,
      tags.filter((name) => !branches.includes(name)),
    ),
  ]);
  return [...found.filter((candidate) => candidate !== undefined), ...tagged];
}
