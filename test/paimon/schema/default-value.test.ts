import { expect, test } from "vitest";
import { checkDefaultValue } from "../../../src/paimon/schema/default-value.ts";
import { parseType } from "../../../src/paimon/types/data-type.ts";
import { row } from "./tables.ts";

test.each([
  ["BOOLEAN", ["YES", "'0'"], ["2", ""]],
  ["TINYINT", ["-128", "1.9"], ["128", "1e2", "-"]],
  ["BIGINT", ["9223372036854775807"], ["9223372036854775808"]],
  ["DOUBLE", ["1E-3", "NaN", "2f"], ["nan", "1,5"]],
  ["DECIMAL(5, 2)", ["1.5", "'.5'"], ["1.5.1", "NaN"]],
  ["STRING", ["", "anything"], ["'"]],
  ["DATE", ["2024-02-29", "2024-2", "19000"], ["2023-02-29", "today"]],
  ["TIME", ["12:30", "12:30:45.123"], ["noon"]],
  ["TIMESTAMP(3)", ["'2024-01-02 03:04:05.678'", "2024-01-02T03:04", "0"], ["2024-01-02 03:04", "CURRENT_TIMESTAMP"]],
  ["INT ARRAY", ["[]", '[1, null, "2"]', "ARRAY(1)"], ["1", "[a]"]],
  [{ type: "MAP", key: "STRING", value: "INT ARRAY" }, ["{a -> [1, 2]}", 'MAP("a,b", [1])'], ["{a -> 1}", "MAP(a)"]],
  [row({ a: "INT", b: "STRING" }), ["{}", "STRUCT(1, x)"], ["{1}", "{x, 1}"]],
  ["VARIANT ARRAY", [], ["[]"]],
])("a column of type %j takes the defaults %j and not %j", (type, good, bad) => {
  const check = (defaultValue) => () => checkDefaultValue({ id: 0, name: "c", type: parseType(type), defaultValue });
  for (const text of good) expect(check(text), text).not.toThrow();
  for (const text of bad) expect(check(text), text).toThrow(/^Unsupported default value .* for column c/);
});
