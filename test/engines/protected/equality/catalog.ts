import { newMinioCatalog } from "../scene.ts";

let made: ReturnType<typeof newMinioCatalog>;

/** One catalog for all the comparisons. Java needs no right to list the bucket. */
export function catalog() {
  made ??= newMinioCatalog({ type: "sts" });
  return made;
}
