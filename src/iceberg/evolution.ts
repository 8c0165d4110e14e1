import { Inexact, REWRITE } from "../paimon/exact/inexact.ts";
import { describeChange, typePairs } from "../paimon/exact/type-changes.ts";
import { quote } from "../paimon/json-object.ts";
import type { StoredSchema } from "../paimon/schema/table-schema.ts";
import { describeType, type Field, isRow } from "../paimon/types/column-type.ts";

const UNLIMITED = describeType("STRING").length;

function shareAnId(some: readonly Field[], others: readonly Field[]): boolean {
  const ids = new Set(some.map(({ id }) => id));
  return others.some(({ id }) => ids.has(id));
}

/** Throws for a change that Iceberg can express, but after which Paimon reads older files otherwise. */
export function checkEvolution(written: StoredSchema, read: StoredSchema): void {
  for (const pair of typePairs(written.fields, read.fields)) {
    const { path, from, to } = pair;
    if (isRow(from) && isRow(to) && !shareAnId(from.fields, to.fields)) {
      const cause = `Every field of column ${quote(path)} is newer than some files`;
      throw new Inexact("typeChange", `${cause}, in which Paimon takes the whole value for null. ${REWRITE}`);
    }
    // Writers do not check lengths, but a cast cuts.
    const [before, after] = [describeType(from), describeType(to)];
    if (
      after.length !== undefined &&
      after.length !== UNLIMITED &&
      (before.root !== after.root || before.length !== after.length)
    ) {
      const cause = "so Paimon cuts any longer value in older files";
      const wayOut = "Change it to STRING or BYTES, which have no limit, or rewrite the table.";
      throw new Inexact("typeChange", `${describeChange(pair)}, ${cause}. ${wayOut}`);
    }
  }
}
