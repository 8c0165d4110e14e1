import {
  type ColumnType,
  describeType,
  type TypeDescription,
  type TypeRoot,
  typesWithin,
} from "../../types/column-type.ts";
import { split, trim } from "../../types/java-text.ts";
import { parseLevelMap } from "../option-values.ts";
import { nameList, type Options, optionValue } from "../options.ts";
import type { TableDefinition } from "../table-schema.ts";

/** Why the table is refused, or nothing. */
export type Problem = string | false | undefined;

/** A rule may rely on well-formed option values, and on the rules before it having passed. */
export type Rule = (table: Candidate) => Problem;

export interface Column {
  readonly name: string;
  readonly type: ColumnType;
  readonly root: TypeRoot;
  /** The column's type and every type inside it. */
  readonly within: readonly TypeDescription[];
}

export function firstProblem<Item>(items: Iterable<Item>, check: (item: Item) => Problem): Problem {
  for (const item of items) {
    const problem = check(item);
    if (problem) return problem;
  }
  return undefined;
}

/** Applies the rules only to the tables that use a feature. */
export function when(applies: (table: Candidate) => boolean, rules: readonly Rule[]): Rule {
  return (table) => applies(table) && firstProblem(rules, (rule) => rule(table));
}

export function repeated(names: readonly string[]): string | undefined {
  const seen = new Set<string>();
  return names.find((name) => seen.size === seen.add(name).size);
}

export function holds(column: Column, ...roots: readonly TypeRoot[]): boolean {
  return column.within.some((type) => roots.includes(type.root));
}

/** A table under validation, indexed so that no rule has to search it, with options read as Java reads them. */
export class Candidate {
  readonly columns: readonly Column[];
  readonly options: Options;
  readonly primaryKeys: ReadonlySet<string>;
  readonly partitionKeys: ReadonlySet<string>;
  readonly bucketKeys: readonly string[];
  readonly keyed: boolean;
  readonly bucket: number;
  readonly mergeEngine: string;
  readonly changelogProducer: string;
  readonly deletionVectors: boolean;
  readonly #byName: ReadonlyMap<string, Column>;
  #keys: string[] | undefined;

  constructor(
    definition: TableDefinition,
    readonly branches: readonly string[],
  ) {
    this.columns = definition.fields.map(({ name, type }) => {
      const own = describeType(type);
      return {
        name,
        type,
        root: own.root,
        within: typeof type === "string" ? [own] : typesWithin(type).map(describeType),
      };
    });
    this.#byName = new Map(this.columns.map((column) => [column.name, column]));
    this.options = definition.options;
    this.primaryKeys = new Set(definition.primaryKeys);
    this.partitionKeys = new Set(definition.partitionKeys);
    this.bucketKeys = nameList(this.text("bucket-key"));
    this.keyed = this.primaryKeys.size > 0;
    this.bucket = this.number("bucket", -1);
    this.mergeEngine = this.choice("merge-engine", "deduplicate");
    this.changelogProducer = this.choice("changelog-producer", "none");
    this.deletionVectors = this.flag("deletion-vectors.enabled");
  }

  column(name: string): Column | undefined {
    return this.#byName.get(name);
  }

  /** Checks each column that an option names, beginning with whether it exists. */
  named(key: string, names: Iterable<string>, check?: (column: Column) => Problem): Problem {
    return firstProblem(names, (name) => {
      const column = this.column(name);
      return column
        ? check?.(column)
        : `Field '${name}' can not be found in table schema, but the option '${key}' names it. Correct or remove the option.`;
    });
  }

  text(key: string): string | undefined {
    return optionValue(this.options, key);
  }

  has(key: string): boolean {
    return this.text(key) !== undefined;
  }

  choice(key: string, otherwise: string): string {
    return this.text(key)?.toLowerCase() ?? otherwise;
  }

  flag(key: string): boolean {
    return this.choice(key, "false") === "true";
  }

  number(key: string, otherwise: number): number {
    const text = this.text(key);
    return text === undefined ? otherwise : Number.parseFloat(text);
  }

  /** The trimmed names in an option. An empty name counts, and so matches no column. */
  list(key: string): string[] {
    const text = this.text(key);
    return text === undefined ? [] : split(text, ",").map(trim);
  }

  /** The values of a per-level option, given either as one map or as a key for each level. */
  perLevel(key: string): string[] {
    const text = this.text(key);
    const values =
      text === undefined
        ? this.entries(`${key}.`, "").map(([, value]) => value)
        : (parseLevelMap(text)?.values() ?? []);
    return [...new Set([...values].map((value) => value.toLowerCase()))];
  }

  /** The options whose key has this prefix and suffix, each with the part of the key between them. */
  entries(prefix: string, suffix: string): (readonly [middle: string, value: string])[] {
    this.#keys ??= Object.keys(this.options);
    return this.#keys
      .filter((key) => key.startsWith(prefix) && key.endsWith(suffix))
      .map((key) => [key.slice(prefix.length, key.length - suffix.length), this.options[key] ?? ""]);
  }

  aggregateFunction(column: string): string | undefined {
    return this.text(`fields.${column}.aggregate-function`) ?? this.text("fields.default-aggregate-function");
  }
}
