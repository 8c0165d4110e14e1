import { CatalogError } from "../../../../src/paimon/errors.ts";
import type { StoredSchema } from "../../../../src/paimon/schema/table-schema.ts";
import { alterSchema, newSchema } from "../tables.ts";
import { randomChanges } from "./changes.ts";
import { Dice } from "./dice.ts";
import { randomSchema } from "./schemas.ts";

const ALTERS_PER_TABLE = 5;

/** Anything but a CatalogError is a fault, and escapes. */
function attempt(apply: () => StoredSchema): { accepted?: StoredSchema; refused?: CatalogError } {
  try {
    return { accepted: apply() };
  } catch (error) {
    if (error instanceof CatalogError) return { refused: error };
    throw error;
  }
}

export function createRequest(schema) {
  return { schema, ...attempt(() => newSchema(schema, { now: 0, defaults: {}, branches: [] })) };
}

/** An existing table has the branch `old`. */
export function alterRequest(before: StoredSchema, changes, hasSnapshots: boolean) {
  return {
    before,
    changes,
    hasSnapshots,
    ...attempt(() => alterSchema(before, changes, { now: 0, hasSnapshots, branches: ["old"] })),
  };
}

/** Creates random tables and alters each several times. Gives every request with our answer to it. */
export function* randomRequests(seed: number, tables: number) {
  const dice = new Dice(seed);
  for (let table = 0; table < tables; table++) {
    const create = createRequest(randomSchema(dice));
    yield create;
    let current = create.accepted;
    for (let step = 0; current && step < ALTERS_PER_TABLE; step++) {
      const alter = alterRequest(current, randomChanges(dice, current), dice.chance(50));
      yield alter;
      current = alter.accepted ?? current;
    }
  }
}
