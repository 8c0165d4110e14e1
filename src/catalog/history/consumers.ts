import { type Page, type PageRequest, pageOfNames } from "../../db/paging.ts";
import type { Consumer, MovedConsumer, ResetConsumerRequest } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { parseJson, stringifyJson } from "../../paimon/json.ts";
import { isInt64, isJsonObject } from "../../paimon/json-object.ts";
import { asInteger } from "../../paimon/types/coerce.ts";
import { changeTable } from "../changes/change.ts";
import { deletions, type Put, type Step, together } from "../changes/intent.ts";
import { openPaimonTable, refuseCopyReader } from "../changes/open.ts";
import { auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { checkName } from "../core/names.ts";
import { type BranchFiles, filesOf } from "../state/files.ts";
import { parseWhole } from "../state/missing-files.ts";
import type { TableRef } from "../state/ref.ts";
import { branchResource } from "../state/table.ts";
import { pageOfWholeFiles } from "./file-pages.ts";
import { JobGuard } from "./job-guard.ts";

// Streaming readers write their progress to these files themselves, so storage is the only record of it.

function parseConsumer(consumerId: string, text: string): Consumer {
  const what = `The file of consumer ${consumerId}`;
  const file = parseJson(text, what);
  const nextSnapshot = isJsonObject(file) ? asInteger(file.nextSnapshot) : undefined;
  if (!isInt64(nextSnapshot)) throw invalid(`${what} lacks nextSnapshot. Reset that consumer.`);
  return { consumerId, nextSnapshot };
}

function writeConsumer(files: BranchFiles, consumerId: string, nextSnapshot: number | bigint): Put {
  return { do: "write", path: files.path("consumer", consumerId), text: stringifyJson({ nextSnapshot }) };
}

export interface ConsumerFiles {
  readonly consumers: Consumer[];
  /** The ids of those whose files cannot be read. */
  readonly damaged: string[];
}

export async function readConsumerFiles(files: BranchFiles): Promise<ConsumerFiles> {
  const found: ConsumerFiles = { consumers: [], damaged: [] };
  for await (const [consumerId, text] of files.readEach("consumer", (await files.names("consumer")).sort())) {
    const consumer = parseWhole(text, (whole) => parseConsumer(consumerId, whole));
    if (consumer) found.consumers.push(consumer);
    else found.damaged.push(consumerId);
  }
  return found;
}

/** Leaves out a damaged file, which holds no position from which a reader could skip anything. */
export async function readConsumers(files: BranchFiles): Promise<Consumer[]> {
  return (await readConsumerFiles(files)).consumers;
}

export interface Rewind {
  readonly steps: Step[];
  readonly moved: MovedConsumer[];
}

/** Plans moving the consumers that are beyond a head to its successor. They would skip the ids that are reused. */
export function planRewind(files: BranchFiles, consumers: readonly Consumer[], headId: number): Rewind {
  const to = headId + 1;
  const moved = consumers.flatMap(({ consumerId, nextSnapshot: from }) =>
    from > to ? [{ consumerId, from, to }] : [],
  );
  return { steps: together(moved.map(({ consumerId }) => writeConsumer(files, consumerId, to))), moved };
}

export async function rewindConsumers(files: BranchFiles, headId: number): Promise<Rewind> {
  return planRewind(files, await readConsumers(files), headId);
}

export async function listConsumers(
  context: CatalogContext,
  ref: TableRef,
  request: PageRequest,
): Promise<Page<Consumer>> {
  const state = await openPaimonTable(context, ref, "read");
  await refuseCopyReader(context, state);
  const files = filesOf(context, state);
  const ids = await files.names("consumer");
  return pageOfWholeFiles(files, request, {
    folder: "consumer",
    keysOf: (page) => pageOfNames(ids, page),
    parse: (text, id) => parseConsumer(id, text),
  });
}

/** Without `nextSnapshotId` the consumer is deleted, whether or not it exists. */
export async function resetConsumer(
  context: CatalogContext,
  ref: TableRef,
  request: ResetConsumerRequest,
): Promise<void> {
  const state = await openPaimonTable(context, ref, "update");
  const { consumerId, nextSnapshotId: nextSnapshot = null } = request;
  checkName("consumer", consumerId);
  await changeTable(context, state, {}, async (held) => {
    const files = filesOf(context, held);
    const audit = auditEntry(context, branchResource(held, ref.branch), { consumerId, nextSnapshot });
    if (nextSnapshot === null) return { steps: deletions([files.path("consumer", consumerId)]), effects: [], audit };

    // A reader that has caught up waits for the snapshot after the head. Java would read a 404 as a missing table.
    if (nextSnapshot !== held.branch.headId + 1 && !(await files.has("snapshot", String(nextSnapshot)))) {
      throw invalid(`Snapshot ${nextSnapshot} does not exist.`, { type: "SNAPSHOT", name: String(nextSnapshot) });
    }
    (await JobGuard.read(context, held, `reset consumer ${consumerId}`)).needSnapshot(held.branch.name, nextSnapshot);
    return { steps: [writeConsumer(files, consumerId, nextSnapshot)], effects: [], audit, ownerOnly: true };
  });
}
