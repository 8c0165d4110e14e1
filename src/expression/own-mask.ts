import { ExpressionError } from "./sql.ts";
import type { ColumnRef, TransformNode } from "./tree.ts";

function isColumn(value: unknown, column: string): value is ColumnRef {
  return typeof value === "object" && value !== null && "name" in value && value.name === column;
}

/** JSON that cannot be read is left for the server to refuse. */
function transformOf(json: string): Partial<TransformNode> {
  try {
    return JSON.parse(json);
  } catch {
    return {};
  }
}

/** Refuses a mask that is the masked column itself, which would pass for a rule and hide nothing. */
export function checkMaskHides(json: string, column: string): void {
  const { name, fieldRef, inputs } = transformOf(json);
  const only = name === "CONCAT" && inputs?.length === 1 ? inputs[0] : name === "FIELD_REF" && fieldRef;
  if (isColumn(only, column))
    throw new ExpressionError(`This mask is ${column} itself, and hides nothing. To show the column, drop its mask.`);
}
