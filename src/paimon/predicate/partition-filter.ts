import { CatalogError } from "../errors.ts";
import { parseJson } from "../json.ts";
import { type GivenSpec, type PartitionLayout, partitionLayout } from "../partition.ts";
import type { StoredSchema } from "../schema/table-schema.ts";
import { describeType, type Field } from "../types/data-type.ts";
import { codecOf } from "../value/codec.ts";
import { compileTransform, type Outcome } from "./evaluate.ts";
import { type Resolver, resolverOf } from "./transform.ts";
import { readCompound, readLeaf } from "./tree.ts";

type RowTest = (row: readonly Outcome[]) => boolean;

/** There is no NOT, so taking any part as true can only let more partitions through. */
function orTrue(compile: () => RowTest): RowTest {
  try {
    return compile();
  } catch (error) {
    if (error instanceof CatalogError) return () => true;
    throw error;
  }
}

function compilePredicate(json: unknown, resolve: Resolver): RowTest {
  const compound = readCompound(json);
  if (compound) {
    const children = compound.children.map((child) => orTrue(() => compilePredicate(child, resolve)));
    return compound.function === "AND"
      ? (row) => children.every((child) => child(row))
      : (row) => children.some((child) => child(row));
  }
  const { transform, test } = readLeaf(json, resolve);
  const evaluate = compileTransform(transform);
  return (row) => {
    const value = evaluate(row);
    return value === undefined || test === undefined || test(value);
  };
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
export function partitionFilter(filterJson: string, schema: StoredSchema): (spec: GivenSpec) => boolean {
  const layout = partitionLayout(schema);
  const readers = layout.fields.map((field) => valueReader(field, layout));
  const test = orTrue(() => compilePredicate(parseJson(filterJson, "The filter"), resolverOf(layout.fields)));
  return (spec) => test(readers.map((read) => read(spec)));
}
