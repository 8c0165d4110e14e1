import type { ChangeType } from "../../db/schema/events.ts";
import type { Effect } from "./effects.ts";
import type { ChangeIntent } from "./intent.ts";

const EVENTS: Record<Effect["do"], ChangeType> = {
  setSchema: "altered",
  relistColumns: "altered",
  redefine: "altered",
  renameTable: "renamed",
  setHead: "headMoved",
  rewind: "headMoved",
  revive: "headMoved",
  forward: "headMoved",
  addBranch: "branchesChanged",
  renameBranch: "branchesChanged",
  dropBranch: "branchesChanged",
};

/** A change's event follows from its effects, so an intent need not hold it, whichever release stored that. */
export function eventOf({ kind, effects }: Pick<ChangeIntent, "effects"> & Partial<ChangeIntent>): {
  event: ChangeType;
  branchId: string | null;
} {
  const particular = effects.map((effect) => EVENTS[effect.do]).find((event) => event !== "altered");
  const [branchId = null, another] = new Set(effects.map((effect) => effect.branchId));
  const event = kind === "create" ? "created" : (particular ?? "altered");
  return { event, branchId: another || event === "renamed" ? null : branchId };
}
