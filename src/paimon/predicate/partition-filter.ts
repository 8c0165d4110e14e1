import type { Connective } from "../../expression/tree.ts";
import { CatalogError } from "../errors.ts";
import { parsingJson } from "../json.ts";
import { type GivenSpec, type PartitionLayout, partitionLayout } from "../partition.ts";
import type { StoredSchema } from "../schema/table-schema.ts";
import type { Work } from "../slices.ts";
import { describeType, type Field } from "../types/data-type.ts";
import { codecOf } from "../value/codec.ts";
import { compileTransform, type Outcome, transformCost } from "./evaluate.ts";
import { type Resolver, resolverOf } from "./transform.ts";
import { type Leaf, readCompound, readingLeaf } from "./tree.ts";

type RowTest = (row: readonly Outcome[]) => Work<boolean>;

/** Each costs an exception. */
const MAX_UNREADABLE_PARTS = 1_000;
const COMPILING_COST = 10;

function compileLeaf({ transform, test, cost }: Leaf): RowTest | undefined {
  if (!test) return undefined;
  const evaluate = compileTransform(transform);
  const evaluatingCost = transformCost(transform);
  return function* (row) {
    const value = evaluate(row);
    yield evaluatingCost(row) + cost(typeof value === "string" ? value.length : 0);
    return value === undefined || test(value);
  };
}

function joined(connective: Connective, parts: readonly RowTest[]): RowTest {
  // One true part settles an OR, and one false part an AND.
  const decisive = connective === "OR";
  return function* (row) {
    for (const part of parts) if ((yield* part(row)) === decisive) return decisive;
    return !decisive;
  };
}

/** Undefined stands for true. There is no NOT, so taking any part as true can only let more partitions through. */
function* compileFilter(filterJson: string, resolve: Resolver): Work<RowTest | undefined> {
  let unreadable = 0;

  function* orTrue(work: Work<RowTest | undefined>): Work<RowTest | undefined> {
    try {
      return yield* work;
    } catch (error) {
      if (!(error instanceof CatalogError)) throw error;
      unreadable++;
      return undefined;
    }
  }

  function* compile(json: unknown): Work<RowTest | undefined> {
    yield COMPILING_COST;
    const compound = readCompound(json);
    if (!compound) return compileLeaf(yield* readingLeaf(json, resolve));
    const parts: RowTest[] = [];
    for (const child of compound.children) {
      const part = unreadable < MAX_UNREADABLE_PARTS ? yield* orTrue(compile(child)) : undefined;
      if (part) parts.push(part);
      else if (compound.function === "OR") return undefined;
    }
    return parts.length > 1 ? joined(compound.function, parts) : parts[0];
  }

  function* whole(): Work<RowTest | undefined> {
    return yield* compile(yield* parsingJson(filterJson, "The filter"));
  }

  return yield* orTrue(whole());
}

function valueReader({ name, type }: Field, layout: PartitionLayout): (spec: GivenSpec) => Outcome {
  const { root, precision = 9 } = describeType(type);
  // These are spelled in the client's own time zone, which it does not tell us.
  const inClientZone = root === "TIMESTAMP_LTZ" && (layout.formatTable || !layout.legacy);
  const codec = inClientZone ? undefined : codecOf(type, layout.legacy);
  const unit = root === "TIMESTAMP" ? 10n ** BigInt(9 - precision) : 1n;
  return (spec) => {
    const text = Object.hasOwn(spec, name) ? spec[name] : undefined;
    if (text === null || text === layout.defaultName) return null;
    const value = text === undefined ? undefined : codec?.parse(text);
    // A client may or may not cut off the digits that the column's precision has no room for.
    return typeof value === "bigint" && value % unit !== 0n ? undefined : value;
  };
}

/**
 * Tests partition specs against a client's filter. Never false for a partition that the client would keep: whatever
 * cannot be read or evaluated counts as true, and the client filters again.
 */
export function* partitionFilter(filterJson: string, schema: StoredSchema): Work<(spec: GivenSpec) => Work<boolean>> {
  const layout = partitionLayout(schema);
  const readers = layout.fields.map((field) => valueReader(field, layout));
  const test = (yield* compileFilter(filterJson, resolverOf(layout.fields))) ?? joined("AND", []);
  return (spec) => test(readers.map((read) => read(spec)));
}
