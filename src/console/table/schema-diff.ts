import { flatten } from "../../expression/columns.ts";
import type { StoredSchema } from "../../generated/types.ts";

/** One thing that was added (no `before`), removed (no `after`) or changed. */
export interface Difference {
  readonly key: string;
  readonly subject: "column" | "order" | "primary key" | "partition key" | "option" | "comment";
  readonly before: string | undefined;
  readonly after: string | undefined;
}

type Lines = Map<string, { subject: Difference["subject"]; text: string }>;

/** Columns go by their id, so a renamed one is a change and not a drop. */
function linesOf(schema: StoredSchema | undefined): Lines {
  const lines: Lines = new Map();
  if (!schema) return lines;
  for (const { field, path, type, nullable } of flatten(schema.fields)) {
    const words = [
      path.join("."),
      type,
      !nullable && "NOT NULL",
      field.defaultValue !== undefined && `DEFAULT ${field.defaultValue}`,
      field.description && `COMMENT ${JSON.stringify(field.description)}`,
    ];
    lines.set(`column ${field.id}`, { subject: "column", text: words.filter(Boolean).join(" ") });
  }
  const whole = [
    ["primary key", schema.primaryKeys.join(", ")],
    ["partition key", schema.partitionKeys.join(", ")],
    ["comment", schema.comment],
  ] as const;
  for (const [subject, text] of whole) if (text) lines.set(subject, { subject, text });
  for (const [key, value] of Object.entries(schema.options))
    lines.set(`option ${key}`, { subject: "option", text: `${key} = ${value}` });
  return lines;
}

/** Only the columns that both have count, since adding or dropping one moves no other. */
function reordering(before: StoredSchema, after: StoredSchema): Difference[] {
  const shared = (schema: StoredSchema, other: StoredSchema): StoredSchema["fields"] => {
    const ids = new Set(other.fields.map(({ id }) => id));
    return schema.fields.filter(({ id }) => ids.has(id));
  };
  const [was, is] = [shared(before, after), shared(after, before)];
  if (was.every(({ id }, at) => id === is[at]?.id)) return [];
  const names = ({ fields }: StoredSchema): string => fields.map(({ name }) => name).join(", ");
  return [{ key: "order", subject: "order", before: names(before), after: names(after) }];
}

export function diffSchemas(before: StoredSchema | undefined, after: StoredSchema): Difference[] {
  const [was, is] = [linesOf(before), linesOf(after)];
  const differences = [...new Map([...is, ...was])].map(([key, { subject }]) => ({
    key,
    subject,
    before: was.get(key)?.text,
    after: is.get(key)?.text,
  }));
  return [...differences.filter((line) => line.before !== line.after), ...(before ? reordering(before, after) : [])];
}
