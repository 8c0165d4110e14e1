import type { Move, SchemaChange } from "../../generated/types.ts";
import { alreadyExists, CatalogError, invalid, notFound } from "../errors.ts";
import type { Work } from "../slices.ts";
import { castTargets } from "../types/casts.ts";
import {
  type ColumnType,
  type Field,
  holdsBlobs,
  isNullable,
  makeField,
  rootOf,
  typeToSql,
  withNullability,
} from "../types/column-type.ts";
import { renumberType } from "../types/field-ids.ts";
import { parseType } from "../types/parse-type.ts";
import { ColumnList, type Slot } from "./column-list.ts";
import { locate, type Place, typeAt, withTypeAt } from "./column-path.ts";
import { checkDefaultValue, checkingDefaults } from "./default-value.ts";
import { applyDirective, forgetColumn, isDirective } from "./directives.ts";
import { isTrue } from "./options.ts";
import type { OptionsDraft } from "./options-draft.ts";
import { indexedColumns } from "./rules/indexes.ts";
import { isPaimonKind, tableKind } from "./table-kind.ts";
import type { StoredSchema } from "./table-schema.ts";

type Change<Action extends SchemaChange["action"]> = Extract<SchemaChange, { action: Action }>;
type ColumnChange = Extract<SchemaChange, { fieldNames: unknown } | { move: Move }>;
type Role = "partition column" | "primary key" | "primary-key index column";

/** The columns that each operation must leave alone. */
const PROTECTED = {
  rename: ["partition column", "primary-key index column"],
  drop: ["partition column", "primary key", "primary-key index column"],
  update: ["partition column", "primary key", "primary-key index column"],
  "change nullability of": ["primary key"],
} as const satisfies Record<string, readonly Role[]>;

/** Finding the first partition column again after one has moved is the only step that walks the columns. */
const MAX_PARTITION_SEARCHES = 100;
const NOT_NULL_OPTION = "alter-column-null-to-not-null.disabled";

function unsupported(message: string): CatalogError {
  return new CatalogError("unsupported", message);
}

/** A table's columns while changes are applied. Roles and options count as they were before the first change. */
export class ColumnsDraft {
  readonly #columns: ColumnList;
  readonly #roles: Readonly<Record<Role, ReadonlySet<Slot | undefined>>>;
  /** Each name that a top-level column has given up, and the first column that did. */
  readonly #formerNames = new Map<string, Slot>();
  #firstPartitionColumn: Slot | undefined;
  #searches = 0;
  #highestFieldId: number;

  constructor(
    private readonly current: StoredSchema,
    private readonly options: OptionsDraft,
  ) {
    this.#columns = new ColumnList(current.fields);
    this.#highestFieldId = current.highestFieldId;
    const slots = (names: readonly string[]): Set<Slot | undefined> =>
      new Set(names.map((name) => this.#columns.get(name)));
    this.#roles = {
      "partition column": slots(current.partitionKeys),
      "primary key": slots(current.primaryKeys),
      "primary-key index column": slots(indexedColumns(current.options)),
    };
  }

  apply(change: ColumnChange): void {
    switch (change.action) {
      case "addColumn":
        this.#add(change);
        break;
      case "renameColumn":
        this.#rename(change);
        break;
      case "dropColumn":
        this.#drop(change);
        break;
      case "updateColumnType":
        this.#setType(change);
        break;
      case "updateColumnNullability":
        this.#setNullability(change);
        break;
      case "updateColumnComment":
        this.#setComment(change);
        break;
      case "updateColumnDefaultValue":
        this.#setDefault(change);
        break;
      case "updateColumnPosition":
        this.#move(change);
        break;
      default:
        change satisfies never;
    }
  }

  #add({ fieldNames, dataType, comment, move }: Change<"addColumn">): void {
    const type = parseType(dataType);
    if (!isNullable(type)) {
      throw invalid(
        `Column ${fieldNames.join(".")} cannot specify NOT NULL, because existing rows have no value for it.`,
      );
    }
    const { siblings, name, label } = this.#locate(fieldNames);
    if (siblings.get(name)) throw alreadyExists("COLUMN", label);
    const nested = siblings !== this.#columns;
    if (nested && isDirective(comment)) throw invalid(`Comment directive cannot be used on a nested column ${label}.`);

    const nextId = (): number => ++this.#highestFieldId;
    const given = makeField(nextId(), name, renumberType(type, nextId), comment);
    const field = isPaimonKind(tableKind(this.current.options)) ? applyDirective(given, this.options) : given;
    const usualPlace = nested ? undefined : this.#placeOfNewColumns();
    siblings.insert({ field }, move ? successor(siblings, move) : usualPlace);
  }

  #rename({ fieldNames, newName }: Change<"renameColumn">): void {
    const { slot, siblings, name } = this.#findWhole(fieldNames, "rename");
    if (siblings.get(newName)) throw alreadyExists("COLUMN", [...fieldNames.slice(0, -1), newName].join("."));
    if (siblings === this.#columns) {
      if (holdsBlobs(slot.field.type)) throw unsupported(`Cannot rename BLOB column: [${name}]`);
      if (!this.#formerNames.has(name)) this.#formerNames.set(name, slot);
    }
    siblings.rename(slot, newName);
  }

  #drop({ fieldNames }: Change<"dropColumn">): void {
    const { slot, siblings, label } = this.#findWhole(fieldNames, "drop");
    if (siblings.size === 1) throw invalid(`Cannot drop all fields in table: ${label} is the last one on its level.`);
    if (siblings === this.#columns) forgetColumn(slot.field, this.options);
    siblings.remove(slot);
  }

  #setType({ fieldNames, newDataType, keepNullability }: Change<"updateColumnType">): void {
    const { slot, steps, label } = this.#find(fieldNames, "update");
    const from = typeAt(slot.field.type, steps);
    const given = parseType(newDataType);
    if (fieldNames.length === 1 && (holdsBlobs(from) || holdsBlobs(given))) {
      throw unsupported(
        `Cannot change column type involving BLOB: [${label}] ${typeToSql(from)} -> ${typeToSql(given)}`,
      );
    }
    const to = keepNullability ? withNullability(given, isNullable(from)) : given;
    this.#checkNullability(label, from, to);
    const explicit = !isTrue(this.current.options, "disable-explicit-type-casting");
    const targets = castTargets(rootOf(from), explicit ? "explicit" : "implicit");
    if (!targets.includes(rootOf(to)) || (!explicit && isNullable(from) && !isNullable(to))) {
      const cast = `${slot.field.name}[${typeToSql(from)}] cannot be converted to ${typeToSql(to)}`;
      throw new CatalogError(
        "illegalState",
        `Column type ${cast} without losing information. Add a new column instead.`,
      );
    }
    setCheckingDefault(slot, { ...slot.field, type: withTypeAt(slot.field.type, steps, to) });
  }

  #setNullability({ fieldNames, newNullability }: Change<"updateColumnNullability">): void {
    const { slot, steps, label } = this.#find(fieldNames, newNullability ? "change nullability of" : undefined);
    const from = typeAt(slot.field.type, steps);
    const to = withNullability(from, newNullability);
    this.#checkNullability(label, from, to);
    slot.field = { ...slot.field, type: withTypeAt(slot.field.type, steps, to) };
  }

  #setComment({ fieldNames, newComment }: Change<"updateColumnComment">): void {
    const { slot, label } = this.#find(fieldNames);
    if (isDirective(newComment)) {
      throw invalid(
        `A comment directive cannot change the type of the existing column ${label}. Add a new column instead.`,
      );
    }
    const { id, name, type, defaultValue } = slot.field;
    slot.field = makeField(id, name, type, newComment, defaultValue);
  }

  #setDefault({ fieldNames, newDefaultValue }: Change<"updateColumnDefaultValue">): void {
    const { slot } = this.#find(fieldNames);
    const { id, name, type, description } = slot.field;
    setCheckingDefault(slot, makeField(id, name, type, description, newDefaultValue));
  }

  #move({ move }: Change<"updateColumnPosition">): void {
    const { slot } = this.#find([move.fieldName]);
    const before = successor(this.#columns, move);
    const staysAtEnd = (move.type === "FIRST" && !slot.previous) || (move.type === "LAST" && !slot.next);
    const relative = move.type === "AFTER" || move.type === "BEFORE";
    if (staysAtEnd || (relative && move.referenceFieldName === move.fieldName)) {
      throw unsupported(`Cannot move itself for column ${move.fieldName}: it is in that position already.`);
    }
    if (before === slot) return;
    this.#columns.remove(slot);
    this.#columns.insert(slot, before);
    if (this.#roles["partition column"].has(slot)) this.#firstPartitionColumn = undefined;
  }

  *finish(): Work<{ fields: Field[]; highestFieldId: number; renames: ReadonlyMap<string, string> }> {
    const renames = new Map([...this.#formerNames].map(([name, slot]) => [name, slot.field.name]));
    const inDoubt: Field[] = [];
    const fields = this.#columns.finish(inDoubt);
    yield* checkingDefaults(inDoubt);
    return { fields, highestFieldId: this.#highestFieldId, renames };
  }

  #locate(path: readonly string[]): Place {
    const place = locate(this.#columns, path);
    for (const ancestor of place.ancestors) ancestor.defaultInDoubt = true;
    return place;
  }

  #find(path: readonly string[], operation?: keyof typeof PROTECTED): Place & { slot: Slot } {
    const place = this.#locate(path);
    const slot = place.siblings.get(place.name);
    if (!slot) throw notFound("COLUMN", place.label);
    const role = operation && PROTECTED[operation].find((candidate) => this.#roles[candidate].has(slot));
    if (role && place.steps === 0) throw unsupported(`Cannot ${operation} ${role}: [${place.name}]`);
    return { ...place, slot };
  }

  #findWhole(path: readonly string[], operation: "rename" | "drop"): Place & { slot: Slot } {
    const found = this.#find(path, operation);
    if (found.steps > 0)
      throw invalid(`Cannot ${operation} ${found.label}, which is the content of an ARRAY or MAP. Name a field.`);
    return found;
  }

  #checkNullability(label: string, from: ColumnType, to: ColumnType): void {
    if (isNullable(from) && !isNullable(to) && this.current.options[NOT_NULL_OPTION]?.toLowerCase() !== "false") {
      throw unsupported(
        `Cannot update column type from nullable to non nullable for ${label}. If it holds no nulls, first set '${NOT_NULL_OPTION}' = 'false'.`,
      );
    }
  }

  #placeOfNewColumns(): Slot | undefined {
    const partitionColumns = this.#roles["partition column"];
    if (partitionColumns.size === 0 || !isTrue(this.current.options, "add-column-before-partition")) return undefined;
    if (!this.#firstPartitionColumn && ++this.#searches > MAX_PARTITION_SEARCHES) {
      throw invalid(
        `A request may alternate between moving a partition column and adding a column at most ${MAX_PARTITION_SEARCHES} times. Split it.`,
      );
    }
    this.#firstPartitionColumn ??= this.#columns.find((slot) => partitionColumns.has(slot));
    return this.#firstPartitionColumn;
  }
}

/** The column that the moved one goes in front of; undefined for the end. */
function successor(siblings: ColumnList, { type, referenceFieldName }: Move): Slot | undefined {
  if (type === "FIRST") return siblings.first;
  if (type === "LAST") return undefined;
  if (referenceFieldName == null) throw invalid(`A move of type ${type} needs a referenceFieldName.`);
  const reference = siblings.get(referenceFieldName);
  if (!reference) throw notFound("COLUMN", referenceFieldName);
  return type === "BEFORE" ? reference : reference.next;
}

/** A nested type may change again in this request, so its default is checked once, at the end. */
function setCheckingDefault(slot: Slot, field: Field): void {
  if (typeof field.type === "string") checkDefaultValue(field);
  else slot.defaultInDoubt = true;
  slot.field = field;
}
