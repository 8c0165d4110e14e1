import { type SQL, type SQLWrapper, sql } from "drizzle-orm";

/** `column` is one of `values`. One parameter however many they are, where `inArray` stops at 65,535. */
export function isAnyOf(column: SQLWrapper, values: readonly string[], type: "text" | "uuid" = "text"): SQL {
  const list = sql`json_array_elements_text(${JSON.stringify(values)}::text::json)::${sql.raw(type)}`;
  return sql`${column} = any(array(select ${list}))`;
}
