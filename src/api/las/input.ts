import { invalid } from "../../paimon/errors.ts";
import { utf8 } from "../../paimon/json.ts";
import { isJsonObject } from "../../paimon/json-object.ts";
import { parseBody, queryPairs, type Received } from "../request.ts";
import { withoutNulls } from "../vendors/input.ts";

/** The other spellings of parameters that the vendor's document uses. */
const ALIASES = new Map(
  Object.entries({
    UdfName: "UDFName",
    FunctionName: "UDFName",
    TtlEnabled: "TTLEnabled",
    FiledColumns: "FieldColumns",
  }),
);
const NUMERIC = ["Offset", "Limit", "MaxResults", "NextCursor", "ExpiredDays"];
/** An empty value of any other parameter is an absent one. */
const MAY_BE_EMPTY = ["Description", "TableComment"];

async function bodyPairs(request: Received): Promise<[string, unknown][]> {
  if (request.method === "GET") return [];
  const bytes = await request.body();
  const isForm = request.header("content-type")?.includes("x-www-form-urlencoded") && bytes[0] !== "{".charCodeAt(0);
  if (isForm) return queryPairs(utf8.decode(bytes));
  const body = withoutNulls(parseBody(bytes));
  if (!isJsonObject(body)) throw invalid("The request body must be a JSON object.");
  return Object.entries(body);
}

/** LAS takes its parameters from the query and the body alike. */
export async function readInput(request: Received): Promise<object> {
  const pairs = [...queryPairs(request.rawQuery), ...(await bodyPairs(request))]
    .filter(([name, value]) => value !== "" || MAY_BE_EMPTY.includes(name))
    .map(([name, value]) => {
      const isNumber = NUMERIC.includes(name) && typeof value === "string" && /^-?\d{1,15}$/.test(value);
      return [ALIASES.get(name) ?? name, isNumber ? Number(value) : value];
    });
  return Object.fromEntries(pairs);
}
