import { invalid } from "../../paimon/errors.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { auditEntry } from "../audit/entry.ts";
import type { CatalogContext } from "../context.ts";
import { changeTable } from "../intents/change.ts";
import { type Change, deletions, type Step, writeHint } from "../intents/intent.ts";
import { MAIN } from "../names.ts";
import { filesOf, startOfLastRun } from "../tables/files.ts";
import { fingerprintOf } from "../tables/head.ts";
import type { TableRef } from "../tables/ref.ts";
import { branchResource, schemaOf, type TableState } from "../tables/state.ts";
import { synchronized } from "../tables/synchronize.ts";
import { copies, openWithBranches, otherBranch, requireReadBranches } from "./branches.ts";
import { removeAbove } from "./rollback.ts";

async function planForward(context: CatalogContext, target: TableState, source: TableState): Promise<Change> {
  const from = filesOf(context, source);
  const to = filesOf(context, target);
  const { headId, name } = source.branch;
  const stored = (await from.ids("snapshot")).filter((id) => id <= headId);
  const firstId = startOfLastRun(stored);
  const first = firstId === undefined ? undefined : await from.read("snapshot", firstId);
  if (firstId === undefined || first === undefined) {
    throw invalid(`Cannot fast forward branch ${name}, because it does not have snapshot.`);
  }

  const schema = schemaOf(source.branch);
  await requireReadBranches(context, target, schema);

  const copied = stored.filter((id) => id >= firstId);
  const kept = (await to.ids("snapshot")).filter((id) => id < firstId);
  const newerSchemas = (await to.ids("schema")).filter((id) => id > source.branch.schemaId).reverse();
  const steps: Step[] = [
    // Without the hint, readers list the folder, and so never look for a file that is being replaced.
    ...deletions([to.hint("snapshot", "LATEST")]),
    ...(await removeAbove(to, firstId - 1)),
    ...deletions(newerSchemas.map((id) => to.path("schema", id))),
    ...copies(from, to, "schema", await from.ids("schema")),
    ...copies(from, to, "snapshot", copied),
    ...copies(from, to, "tag", await from.names("tag")),
    { do: "markEarliest", branch: target.branch.name, lowest: startOfLastRun([...kept, ...copied]) ?? firstId },
    writeHint(to.hint("snapshot", "LATEST"), headId),
  ];
  const branchId = target.branch.id;
  const fingerprint = fingerprintOf(parseSnapshotFile(first));
  return {
    steps,
    effects: [
      { do: "forward", branchId, sourceId: source.branch.id, first: { id: firstId, fingerprint } },
      { do: "setSchema", branchId, schema },
    ],
    audit: auditEntry(context, branchResource(target, target.branch.name), {
      branch: name,
      from: target.branch.headId,
      to: headId,
      replacedFrom: firstId,
    }),
  };
}

/** Replaces the history of the addressed branch, from the named branch's earliest snapshot on, with that branch's. */
export async function forwardBranch(context: CatalogContext, ref: TableRef, name: string): Promise<void> {
  const state = await openWithBranches(context, ref, "updateAndAlter");
  if (name.toLowerCase() === MAIN || name === ref.branch) {
    throw invalid(`Cannot fast forward from branch ${name}: it must be neither main nor the branch being changed.`);
  }
  await synchronized(context, await otherBranch(context, state, name));
  await changeTable(context, state, { destructive: true }, async (held) =>
    planForward(context, held, await otherBranch(context, held, name)),
  );
}
