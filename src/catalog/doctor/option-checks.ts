import { describeUnreachable, unreachableWrites } from "../state/key-reach.ts";
import { schemaOf } from "../state/table.ts";
import type { Check } from "./check.ts";

/** Such options come with an import or a move, or are there before the catalog vends keys. */
export const optionsOutsideKeys: Check = async ({ catalog }, { table, branch }) => {
  const writes = unreachableWrites(catalog, table, schemaOf(branch).options);
  if (writes.length === 0) return undefined;
  return { problem: "optionOutsideKeys", detail: writes.map((write) => describeUnreachable(write)).join(" ") };
};
