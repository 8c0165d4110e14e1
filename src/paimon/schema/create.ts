import type { Schema } from "../../generated/types.ts";
import { CatalogError, invalid } from "../errors.ts";
import type { Work } from "../slices.ts";
import { type Field, sameFields, typeToSql } from "../types/column-type.ts";
import { fieldIds, renumberFields } from "../types/field-ids.ts";
import { MAX_INT } from "../types/java-text.ts";
import { parsingFields } from "../types/parse-type.ts";
import { withoutCopyRefusals } from "./copy-refusals.ts";
import { checkingDefaults } from "./default-value.ts";
import { applyDirective, isDirective } from "./directives.ts";
import { normalizeKeys } from "./normalize-keys.ts";
import { assigning, isTrue, normalizeOptions, type Options } from "./options.ts";
import { OptionsDraft } from "./options-draft.ts";
import { isPaimonKind, tableKind } from "./table-kind.ts";
import { costOfPass, SCHEMA_VERSION, type StoredSchema, type TableDefinition } from "./table-schema.ts";
import { validatingDefinition } from "./validate.ts";

export interface CreateEnvironment {
  readonly now: number;
  /** The catalog's default table options, which the table's own override. */
  readonly defaults: Options;
  readonly branches: readonly string[];
}

/** Ids from here on belong to Paimon's system fields. */
const FIRST_SYSTEM_ID = Math.floor(MAX_INT / 2);

const OBJECT_TABLE_FIELDS: readonly Field[] = [
  { id: 0, name: "path", type: "STRING NOT NULL", description: "Path below the table's directory" },
  { id: 1, name: "name", type: "STRING NOT NULL", description: "File name" },
  { id: 2, name: "length", type: "BIGINT NOT NULL", description: "Size in bytes" },
  { id: 3, name: "mtime", type: "BIGINT NOT NULL", description: "When it was last modified" },
  { id: 4, name: "atime", type: "BIGINT NOT NULL", description: "When it was last read" },
  { id: 5, name: "owner", type: "STRING", description: "Who owns the file" },
];

/** Options that say who created a table and where, not what it is. */
const PLACEMENT_OPTIONS = ["owner", "path"];

/** pypaimon up to 1.4 numbers the children of each struct from 0, which collides with the columns. */
function withUsableIds(fields: Field[]): Field[] {
  const ids = fieldIds(fields);
  const usable = new Set(ids).size === ids.length && ids.every((id) => id >= 0 && id < FIRST_SYSTEM_ID);
  return usable ? fields : renumberFields(fields);
}

function* withDirectives(definition: TableDefinition): Work<TableDefinition> {
  if (!definition.fields.some(({ description }) => isDirective(description))) return definition;
  const options = new OptionsDraft(definition.options);
  const fields = definition.fields.map((field) => applyDirective(field, options));
  return { ...definition, fields, options: yield* options.finish() };
}

function* readDefinition(input: Schema, defaults: Options): Work<TableDefinition> {
  const given = normalizeOptions(input.options);
  const optionCount = Object.keys(given).length;
  yield optionCount;
  const own = withoutCopyRefusals(given);
  yield optionCount;
  const options = yield* assigning({ ...defaults }, own);
  const comment = input.comment == null ? {} : { comment: input.comment };
  if (tableKind(options) === "object-table") {
    return normalizeKeys({ fields: [...OBJECT_TABLE_FIELDS], partitionKeys: [], primaryKeys: [], options, ...comment });
  }
  const fields = withUsableIds(yield* parsingFields(input.fields));
  const keys = { partitionKeys: input.partitionKeys ?? [], primaryKeys: input.primaryKeys ?? [] };
  return normalizeKeys({ fields, ...keys, options, ...comment });
}

/** The first schema of a table. What this accepts, Java can load. */
export function* newSchema(input: Schema, env: CreateEnvironment): Work<StoredSchema> {
  const given = yield* readDefinition(input, env.defaults);
  if (isTrue(given.options, "auto-create")) throw invalid("The value of auto-create property should be false.");
  yield* checkingDefaults(given.fields);
  yield costOfPass(given);
  const definition = isPaimonKind(tableKind(given.options)) ? yield* withDirectives(given) : given;
  yield* validatingDefinition(definition, env.branches);
  const highestFieldId = fieldIds(definition.fields).reduce((highest, id) => Math.max(highest, id), -1);
  return { version: SCHEMA_VERSION, id: 0, ...definition, highestFieldId, timeMillis: env.now };
}

function sameNames(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((name, at) => name === b[at]);
}

/**
 * The schema that follows `current` when its table is replaced. Spark answers `unsupported` by dropping the table
 * and creating it anew, so that is thrown only for a definition which is valid.
 */
export function* replacementSchema(current: StoredSchema, input: Schema, env: CreateEnvironment): Work<StoredSchema> {
  const next = yield* newSchema(input, { ...env, branches: ["main", ...env.branches] });
  const [from, to] = [tableKind(current.options), tableKind(next.options)];
  if (from !== to || !isPaimonKind(to)) {
    throw new CatalogError(
      "unsupported",
      `Cannot replace a table of type ${from} with one of type ${to}. Drop it and create it again.`,
    );
  }
  if (!sameNames(current.partitionKeys, next.partitionKeys)) {
    const change = `from [${current.partitionKeys.join(", ")}] to [${next.partitionKeys.join(", ")}]`;
    throw new CatalogError(
      "unsupported",
      `Replacing a table cannot change its partition keys ${change}. Drop it and create it again.`,
    );
  }
  // An id that an older schema used must never go to a column that is added later.
  return { ...next, id: current.id + 1, highestFieldId: Math.max(current.highestFieldId, next.highestFieldId) };
}

function differenceFrom(stored: StoredSchema, given: TableDefinition): string | undefined {
  if (given.fields.length > 0 && !sameFields(given.fields, stored.fields)) {
    return `its columns are ${typeToSql({ type: "ROW", fields: stored.fields })}`;
  }
  if (given.partitionKeys.length > 0 && !sameNames(given.partitionKeys, stored.partitionKeys)) {
    return `its partition keys are [${stored.partitionKeys.join(", ")}]`;
  }
  if (given.primaryKeys.length > 0 && !sameNames(given.primaryKeys, stored.primaryKeys)) {
    return `its primary key is [${stored.primaryKeys.join(", ")}]`;
  }
  const key = Object.keys(given.options).find(
    (name) => !PLACEMENT_OPTIONS.includes(name) && given.options[name] !== stored.options[name],
  );
  return key === undefined ? undefined : `its option '${key}' differs`;
}

/** An external table takes the schema found at its location. The request may repeat any part of it, or none. */
export function* checkingMatchesStored(input: Schema, stored: StoredSchema): Work<void> {
  const given = yield* readDefinition({ ...input, fields: input.fields.length > 0 ? input.fields : stored.fields }, {});
  const stated = input.fields.length > 0 ? yield* withDirectives(given) : { ...given, fields: [] };
  const difference = differenceFrom(stored, stated);
  if (difference !== undefined) {
    throw invalid(
      `The definition does not match the table that is at this location: ${difference}. Leave out what differs.`,
    );
  }
}
