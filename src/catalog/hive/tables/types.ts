import { type CatalogError, invalid } from "../../../paimon/errors.ts";
import { quote } from "../../../paimon/json-object.ts";
import { LIMITS } from "../../../paimon/limits.ts";
import {
  type ColumnType,
  describeType,
  isMap,
  isRow,
  makeField,
  rootOf,
  type TypeRoot,
} from "../../../paimon/types/column-type.ts";
import { parseType } from "../../../paimon/types/parse-type.ts";

const SAME = ["boolean", "tinyint", "smallint", "int", "bigint", "float", "double", "date", "string"];

/** Hive's types without arguments, and Arrow's names for them, which Lance tables use. */
const PLAIN = new Map([
  ...SAME.map((name) => [name, name] as const),
  ...Object.entries({
    binary: "BYTES",
    timestamp: "TIMESTAMP(6)",
    "timestamp with local time zone": "TIMESTAMP(6) WITH LOCAL TIME ZONE",
    "double precision": "DOUBLE",
    integer: "INT",
    decimal: "DECIMAL(10, 0)",
    varchar: "STRING",
    int8: "TINYINT",
    int16: "SMALLINT",
    int32: "INT",
    int64: "BIGINT",
    float32: "FLOAT",
    float64: "DOUBLE",
    utf8: "STRING",
    bool: "BOOLEAN",
  }),
]);
const WITH_ARGUMENTS = ["decimal", "char", "varchar"];
const TOKEN = /`(?:[^`]|``)*`|[<>(),:]|[^\s<>(),:`]+|`/g;
const PUNCTUATION = /^[<>(),:`]$/;

/** Reads a type as Hive writes it, in any case. */
export function fromHiveType(text: string): ColumnType {
  const tokens = text.match(TOKEN) ?? [];
  let at = 0;
  let ids = 0;
  const refuse = (why: string): CatalogError => invalid(`The type ${quote(text)} cannot be kept: ${why}.`);
  const accept = (token: string): boolean => tokens[at] === token && ++at > 0;
  const expect = (token: string): void => {
    if (!accept(token)) throw refuse(`"${token}" is missing`);
  };
  const words = (): string => {
    const start = at;
    while (at < tokens.length && !PUNCTUATION.test(tokens[at] ?? "")) at++;
    return tokens.slice(start, at).join(" ");
  };
  const listOf = <Item>(open: string, close: string, item: () => Item): Item[] => {
    expect(open);
    const items = [item()];
    while (accept(",")) items.push(item());
    expect(close);
    return items;
  };

  function read(depth: number): ColumnType {
    if (depth > LIMITS.typeDepth) throw refuse(`it is nested deeper than the limit of ${LIMITS.typeDepth} levels`);
    const name = words().toLowerCase();
    if (name === "struct") {
      const fields = listOf("<", ">", () => {
        const fieldName = words()
          .replace(/^`(.*)`$/s, "$1")
          .replaceAll("``", "`");
        expect(":");
        return makeField(ids++, fieldName, read(depth + 1));
      });
      return { type: "ROW", fields };
    }
    if (["array", "map", "maps"].includes(name)) {
      const [first, second, third] = listOf("<", ">", () => read(depth + 1));
      if (name === "array" && first && !second) return { type: "ARRAY", element: first };
      if (name !== "array" && first && second && !third) return { type: "MAP", key: first, value: second };
      throw refuse("an array takes one type, and a map two");
    }
    if (WITH_ARGUMENTS.includes(name) && tokens[at] === "(") return `${name}(${listOf("(", ")", words).join(", ")})`;
    const plain = PLAIN.get(name);
    if (!plain) throw refuse(`Paimon has nothing like ${quote(name)}. Use a type such as int, string or array<int>`);
    return plain;
  }

  const type = read(0);
  if (at < tokens.length) throw refuse("something follows its end");
  return parseType(type);
}

const PROJECTED: Partial<Record<TypeRoot, string>> = {
  BINARY: "binary",
  VARBINARY: "binary",
  BLOB: "binary",
  GEOMETRY: "binary",
  GEOGRAPHY: "binary",
  TIME: "string",
  TIMESTAMP_LTZ: "timestamp with local time zone",
  VARIANT: "struct<value:binary,metadata:binary>",
};
const LONGEST = { CHAR: 255, VARCHAR: 65_535 };

/** The nearest Hive type. Precision of times, NOT NULL and Paimon's own types are lost in it. */
export function toHiveType(type: ColumnType): string {
  if (isRow(type)) {
    const quoted = (name: string): string => (/^\w+$/.test(name) ? name : `\`${name.replaceAll("`", "``")}\``);
    return `struct<${type.fields.map((field) => `${quoted(field.name)}:${toHiveType(field.type)}`).join(",")}>`;
  }
  if (isMap(type)) return `map<${toHiveType(type.key)},${toHiveType(type.value)}>`;
  if (typeof type !== "string") {
    return rootOf(type) === "MULTISET" ? `map<${toHiveType(type.element)},int>` : `array<${toHiveType(type.element)}>`;
  }
  const { root, length = 0, precision, scale } = describeType(type);
  if (root === "CHAR" || root === "VARCHAR")
    return length > LONGEST[root] ? "string" : `${root.toLowerCase()}(${length})`;
  return root === "DECIMAL" ? `decimal(${precision},${scale})` : (PROJECTED[root] ?? root.toLowerCase());
}

/** Whether the text is what Hive would be shown for the type, so that a client which echoes it changes nothing. */
export function denotes(text: string, type: ColumnType): boolean {
  const shown = toHiveType(type);
  return text === shown || toHiveType(fromHiveType(text)) === shown;
}
