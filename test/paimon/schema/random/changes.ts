import type { StoredSchema } from "../../../../src/paimon/schema/table-schema.ts";
import type { ColumnType, Field } from "../../../../src/paimon/types/data-type.ts";
import type { Dice } from "./dice.ts";
import { otherValue, randomOption } from "./options.ts";
import { COLUMN_NAMES, ODD_NAMES } from "./schemas.ts";
import { COMMENTS, COMMON_TYPES, DEFAULTS, randomType } from "./types.ts";

function pathsInto(type: ColumnType, path: string[]): string[][] {
  if (typeof type === "string") return [path];
  if ("fields" in type) return [path, ...pathsOf(type.fields, path)];
  if ("value" in type) return [path, ...pathsInto(type.value, [...path, "value"])];
  return [path, ...(type.type.startsWith("ARRAY") ? pathsInto(type.element, [...path, "element"]) : [])];
}

function pathsOf(fields: Field[], parent: string[]): string[][] {
  return fields.flatMap((field) => pathsInto(field.type, [...parent, field.name]));
}

function randomChange(dice: Dice, schema: StoredSchema) {
  const names = schema.fields.map((field) => field.name);
  const freshName = () => dice.pick(dice.chance(4) ? ODD_NAMES : [...COLUMN_NAMES, "h", "i", "j", "x"]);
  const known = dice.pick(pathsOf(schema.fields, []));
  const sibling = () => [...known.slice(0, -1), freshName()];
  const fieldNames = dice.chance(92) ? known : dice.pick([sibling(), [...known, dice.pick(["x", "key"])]]);
  const move = (fieldName: string) => ({
    fieldName,
    referenceFieldName: dice.pick([...names, known.at(-1), freshName()]),
    type: dice.pick(["FIRST", "LAST", "AFTER", "AFTER", "BEFORE", "BEFORE"]),
  });
  const type = () => randomType(dice, () => dice.below(3));
  const presentKey = () => dice.pick([...Object.keys(schema.options), randomOption(dice, names)[0]]);

  const addColumn = () => ({
    action: "addColumn",
    fieldNames: dice.chance(5) ? [...known, "x"] : sibling(),
    ...(dice.chance(12)
      ? { dataType: dice.pick(["BYTES", "BYTES ARRAY", "FLOAT ARRAY"]), comment: dice.pick(COMMENTS) }
      : { dataType: type(), comment: null }),
    move: dice.chance(40) ? move("new") : null,
  });
  const setOption = () => {
    const [key, value] = randomOption(dice, names);
    return { action: "setOption", key, value };
  };
  const updateColumnType = () => ({
    action: "updateColumnType",
    fieldNames,
    newDataType: dice.chance(60) ? dice.pick(COMMON_TYPES) : type(),
    keepNullability: dice.chance(50),
  });
  return dice.pick([
    addColumn,
    addColumn,
    addColumn,
    setOption,
    setOption,
    setOption,
    setOption,
    updateColumnType,
    updateColumnType,
    (key = presentKey()) => ({ action: "setOption", key, value: otherValue(dice, key, names) }),
    () => ({ action: "removeOption", key: presentKey() }),
    () => ({ action: "renameColumn", fieldNames, newName: freshName() }),
    () => ({ action: "renameColumn", fieldNames: [dice.pick(names)], newName: freshName() }),
    () => ({ action: "dropColumn", fieldNames }),
    () => ({ action: "updateColumnNullability", fieldNames, newNullability: dice.chance(50) }),
    () => ({
      action: "updateColumnComment",
      fieldNames,
      newComment: dice.pick([null, "new", ...COMMENTS.slice(0, 4)]),
    }),
    () => ({
      action: "updateColumnDefaultValue",
      fieldNames,
      newDefaultValue: dice.pick([null, "1", dice.pick(DEFAULTS)]),
    }),
    () => ({ action: "updateColumnPosition", move: move(dice.pick(names)) }),
    () =>
      dice.chance(40)
        ? { action: "dropPrimaryKey" }
        : { action: "updateComment", comment: dice.pick([null, "", "New"]) },
  ])();
}

export function randomChanges(dice: Dice, schema: StoredSchema) {
  return Array.from({ length: dice.pick([1, 1, 1, 1, 2, 2, 3, 4]) }, () => randomChange(dice, schema));
}
