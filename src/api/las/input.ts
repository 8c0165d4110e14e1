import { invalid } from "../../paimon/errors.ts";
import { utf8 } from "../../paimon/json.ts";
import { isJsonObject } from "../../paimon/json-object.ts";
import { LIMITS } from "../../paimon/limits.ts";
import { inSlices, mapping, type Scheduler } from "../../paimon/slices.ts";
import { parsingBody, queryPairs, type Received } from "../request.ts";
import { droppingNulls } from "../vendors/input.ts";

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

async function formPairs(scheduler: Scheduler, form: string): Promise<[string, string][]> {
  const fields = form.split("&", LIMITS.objectMembers + 1);
  if (fields.length > LIMITS.objectMembers) {
    throw invalid(`The form has more fields than the limit of ${LIMITS.objectMembers}.`);
  }
  return (await inSlices(scheduler, mapping(fields, 1, queryPairs))).flat();
}

async function bodyPairs(scheduler: Scheduler, request: Received): Promise<[string, unknown][]> {
  if (request.method === "GET") return [];
  const bytes = await request.body();
  const isForm = request.header("content-type")?.includes("x-www-form-urlencoded") && bytes[0] !== "{".charCodeAt(0);
  if (isForm) return formPairs(scheduler, utf8.decode(bytes));
  const body = await inSlices(scheduler, droppingNulls(await inSlices(scheduler, parsingBody(bytes))));
  if (!isJsonObject(body)) throw invalid("The request body must be a JSON object.");
  return Object.entries(body);
}

/** LAS takes its parameters from the query and the body alike. */
export async function readInput(scheduler: Scheduler, request: Received): Promise<object> {
  const pairs = [...queryPairs(request.rawQuery), ...(await bodyPairs(scheduler, request))]
    .filter(([name, value]) => value !== "" || MAY_BE_EMPTY.includes(name))
    .map(([name, value]) => {
      const isNumber = NUMERIC.includes(name) && typeof value === "string" && /^-?\d{1,15}$/.test(value);
      return [ALIASES.get(name) ?? name, isNumber ? Number(value) : value];
    });
  return Object.fromEntries(pairs);
}
