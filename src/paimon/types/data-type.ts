export type { ColumnType, Field, TypeDescription, TypeRoot } from "./column-type.ts";
export { describeType, sameType, typeToSql } from "./column-type.ts";
export { parseFields, parseType, parsingFields } from "./parse-type.ts";
