import { readClock } from "../../db/clock.ts";
import { type Page, type PageRequest, pageOfNames } from "../../db/paging.ts";
import type { CreateTagRequest, TaggedSnapshot, Tag as TagReply } from "../../generated/types.ts";
import { alreadyExists, invalid, notFound } from "../../paimon/errors.ts";
import { isAutomaticTagName, parseTag, serializeTag } from "../../paimon/tag.ts";
import { settleAll } from "../../storage/concurrency.ts";
import { changeTable } from "../changes/change.ts";
import { deletions } from "../changes/intent.ts";
import { openPaimonTable } from "../changes/open.ts";
import { auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { checkName, isValidName } from "../core/names.ts";
import type { FeedEvent } from "../core/publish.ts";
import { pinIfDue } from "../pins/pins.ts";
import { type BranchFiles, filesOf } from "../state/files.ts";
import type { TableRef } from "../state/ref.ts";
import { branchResource, schemaOf, type TableState } from "../state/table.ts";
import { findTag, isPinName, requireTag, tagNames } from "../state/tags.ts";
import { pageOfWholeFiles } from "./file-pages.ts";
import { requireWhole } from "./half-expired.ts";
import { JobGuard } from "./job-guard.ts";

export async function listTags(
  context: CatalogContext,
  ref: TableRef,
  request: PageRequest & { readonly tagNamePrefix?: string | undefined },
): Promise<Page<string>> {
  const names = await tagNames(filesOf(context, await openPaimonTable(context, ref, "inspect")));
  return pageOfNames(
    names.filter((name) => name.startsWith(request.tagNamePrefix ?? "")),
    request,
  );
}

export async function listTaggedSnapshots(
  context: CatalogContext,
  ref: TableRef,
  request: PageRequest,
): Promise<Page<TaggedSnapshot>> {
  const files = filesOf(context, await openPaimonTable(context, ref, "inspect"));
  const names = await tagNames(files);
  return pageOfWholeFiles(files, request, {
    folder: "tag",
    keysOf: (page) => pageOfNames(names, page),
    parse: (text, tagName) => ({ tagName, snapshotId: parseTag(text).snapshot.id }),
  });
}

export async function getTag(context: CatalogContext, ref: TableRef, tagName: string): Promise<TagReply> {
  const tag = await requireTag(filesOf(context, await openPaimonTable(context, ref, "inspect")), tagName);
  return { tagName, snapshot: tag.snapshot, tagCreateTime: tag.createTime, tagTimeRetained: tag.timeRetained };
}

/** Automatic tagging fails on a snapshot that has two names of its form. */
async function checkSingleAutomatic(
  files: BranchFiles,
  held: TableState,
  name: string,
  snapshotId: number,
): Promise<void> {
  const { options } = schemaOf(held.branch);
  if (!isAutomaticTagName(name, options)) return;
  const automatic = (await tagNames(files)).filter((other) => isAutomaticTagName(other, options));
  const other = await findTag(files, (id) => id === snapshotId, automatic);
  if (!other) return;
  throw invalid(
    `Snapshot ${snapshotId} is already auto-tagged with ${other.name}, and can have only one name of that form.`,
  );
}

function refusePinName(name: string, wayOut: string): void {
  if (!isPinName(name)) return;
  throw invalid(`The tag name ${name} is that of a pin, which keeps the files that branches share. ${wayOut}`);
}

export async function createTag(context: CatalogContext, ref: TableRef, request: CreateTagRequest): Promise<void> {
  const state = await openPaimonTable(context, ref, "update");
  const { tagName, timeRetained } = request;
  checkName("tag", tagName);
  refusePinName(tagName, "Choose another name.");
  await changeTable(context, state, {}, async (held) => {
    const files = filesOf(context, held);
    const snapshotId = request.snapshotId ?? held.branch.headId;
    const [isTaken, snapshot] = await settleAll([
      files.has("tag", tagName),
      files.read("snapshot", String(snapshotId)),
    ]);
    if (isTaken) throw alreadyExists("TAG", tagName);
    if (snapshot === undefined) throw notFound("SNAPSHOT", String(snapshotId));
    await checkSingleAutomatic(files, held, tagName, Number(snapshotId));
    (await JobGuard.read(context, held, `create tag ${tagName}`)).needSnapshot(held.branch.name, snapshotId);
    await requireWhole(context, held, Number(snapshotId), snapshot);

    // Engines count the retention from this time, so a replica whose clock is behind would cut it short.
    const text = serializeTag(
      snapshot,
      typeof timeRetained === "string" ? { now: await readClock(context.services.db), timeRetained } : undefined,
    );
    const audit = auditEntry(context, branchResource(held, ref.branch), { tag: tagName, snapshotId });
    const event: FeedEvent = { type: "tag.created", data: { branch: ref.branch, tag: tagName, snapshotId } };
    return { steps: [{ do: "create", path: files.path("tag", tagName), text }], effects: [], audit, events: [event] };
  });
}

export function tagsDeleted(branch: string, tags: readonly string[]): FeedEvent[] {
  return tags.map((tag) => ({ type: "tag.deleted", data: { branch, tag } }));
}

/** Only the tag's file goes. Data that nothing else refers to is left for orphan clean-up. */
export async function deleteTag(context: CatalogContext, ref: TableRef, name: string): Promise<void> {
  const state = await openPaimonTable(context, ref, "update");
  refusePinName(name, "It goes when those branches are dropped.");
  await pinIfDue(context, state);
  await changeTable(context, state, {}, async (held) => {
    const files = filesOf(context, held);
    if (!isValidName("tag", name) || !(await files.has("tag", name))) throw notFound("TAG", name);
    (await JobGuard.read(context, held, `delete tag ${name}`)).dropTag(held.branch.name);
    const audit = auditEntry(context, branchResource(held, ref.branch), { tag: name });
    return { steps: deletions([files.path("tag", name)]), effects: [], audit, events: tagsDeleted(ref.branch, [name]) };
  });
}
