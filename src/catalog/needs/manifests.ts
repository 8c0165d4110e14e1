import { bytes, counted } from "../../expression/quantities.ts";
import { CatalogError } from "../../paimon/errors.ts";
import { numberOption, sizeOption } from "../../paimon/schema/option-numbers.ts";
import { isTrue } from "../../paimon/schema/options.ts";
import type { Need, Outlook } from "./need.ts";
import type { Subject } from "./subject.ts";

/** A Java writer merges manifests by itself at `manifest.merge-min-count`. This many more show that nobody does. */
const BEYOND_WRITERS = 10;

export async function manifestCompaction(subject: Subject): Promise<Outlook> {
  const { options } = subject.schema;
  const manifests = await subject.manifests();
  if (manifests instanceof CatalogError) return {};
  const size = manifests.reduce((sum, { fileSize }) => sum + Number(fileSize), 0);
  const target = sizeOption(options, "manifest.target-file-size") || 8 * 2 ** 20;
  const amount = manifests.length - 1 - Math.floor(size / (target / 2));
  if (amount <= 0) return {};
  const need: Need = {
    task: "compactManifests",
    detail: `${counted(manifests.length, "manifest")} average ${bytes(Math.round(size / manifests.length))}.`,
    amount,
    due: amount >= (numberOption(options, "manifest.merge-min-count") ?? 30) + BEYOND_WRITERS,
    ...(isTrue(options, "manifest-sort.enabled") && {
      leftAlone: "The table sorts its manifests, by thresholds of its own.",
    }),
  };
  return { plan: { need, work: { task: "compactManifests" } } };
}
