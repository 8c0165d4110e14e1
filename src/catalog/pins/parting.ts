import type { Snapshot } from "../../paimon/snapshot.ts";
import { parseTag } from "../../paimon/tag.ts";
import type { CatalogContext } from "../core/context.ts";
import { filesOf } from "../state/files.ts";
import type { TableState } from "../state/table.ts";
import { lastSharedSnapshot } from "./ancestry.ts";
import { Pins } from "./files.ts";
import { commonPins } from "./rules.ts";

/** The last snapshot that both branches have. Undefined if nothing shows that they have one. */
export async function partingSnapshot(
  context: CatalogContext,
  target: TableState,
  source: TableState,
): Promise<Snapshot | undefined> {
  const pins = await Pins.read(context, target);
  const pin = commonPins(pins, target.branch.name, source.branch.name).at(-1);
  const later = await lastSharedSnapshot(filesOf(context, target), filesOf(context, source), pin?.id ?? 0);
  if (later || !pin) return later;
  const [holder = target.branch.name] = pins.holders(pin);
  const text = await pins.files.onBranch(holder).read("tag", pin.name);
  return text === undefined ? undefined : parseTag(text, `The file of tag ${pin.name}`).snapshot;
}
