import { type JsonSchema, lookUp, type Operation, readContract } from "../../../../scripts/generate/contract.ts";
import type { Api } from "../../../support/api.ts";
import { dlfClient, lasClient } from "../../../vendors/clients.ts";

const FILES = {
  Paimon: "openapi.yaml",
  Iceberg: "contracts/iceberg.yaml",
  LAS: "contracts/las.yaml",
  DLF: "contracts/dlf.yaml",
};
const CONTRACTS = Object.entries(FILES).map(([name, file]) => ({
  name,
  ...readContract(new URL(`../../../../${file}`, import.meta.url)),
}));

/** What a script, Java, pypaimon and its old releases send. Each is shown a table in its own way. */
const AGENTS = [
  {},
  { "user-agent": "Paimon/2.1.0 (Apache-HttpClient/5.5)", "x-lakeward-engine": "1" },
  { "user-agent": "pypaimon/2.1.0 (python-requests/2.32)", "x-lakeward-engine": "1" },
  { "user-agent": "python-requests/2.32", "x-lakeward-engine": "1" },
];

/** A value of the schema, with `names` for the fields that it knows, and the least that will do for those required. */
function example(schemas: Record<string, JsonSchema>, schema: JsonSchema, names: object) {
  const of = (part: JsonSchema) => example(schemas, part, names);
  if (schema.$ref) return of(lookUp(schemas, schema.$ref));
  if (schema.allOf) return Object.assign({}, ...schema.allOf.map(of));
  if ("const" in schema) return schema.const;
  if (schema.enum) return ["TABLE", "SELECT"].find((value) => schema.enum.includes(value)) ?? schema.enum[0];
  if (schema.properties) {
    const wanted = Object.entries(schema.properties).filter(([key]) => key in names || schema.required?.includes(key));
    return Object.fromEntries(wanted.map(([key, part]) => [key, names[key] ?? of(part)]));
  }
  const [choice] = schema.oneOf ?? schema.anyOf ?? [];
  if (choice) return of(choice);
  const [type] = [schema.type].flat();
  if (type === "array") return schema.items ? [of(schema.items)] : [];
  return { integer: 1, number: 1, boolean: false, object: {} }[type] ?? "1";
}

export const isRead = ({ id }: Operation) => /^(batch)?(get|list|show|load|preview(?!Maint)|auth|explain)/i.test(id);

/**
 * Calls the operations of every contract, and gives each reply's text, refusals too, under the operation's name.
 * @param names The values of parameters and fields, by name.
 */
export async function callRoutes(caller: Api, accessKey, names: object, chosen = (_: Operation) => true) {
  const vendors = { LAS: lasClient(caller, accessKey), DLF: dlfClient(caller, accessKey) };
  const replies: { operation: string; isAnswer: boolean; text: string }[] = [];
  for (const { name, schemas, operations } of CONTRACTS) {
    for (const operation of operations.filter(chosen)) {
      const { id, method, path, parameters } = operation;
      const record = (isAnswer: boolean, text: string) => replies.push({ operation: `${name} ${id}`, isAnswer, text });
      const valuesIn = (place: string) => {
        const here = parameters.filter((parameter) => parameter.in === place);
        const properties = Object.fromEntries(here.map((parameter) => [parameter.name, parameter.schema]));
        const required = here.filter((parameter) => parameter.required).map((parameter) => parameter.name);
        return example(schemas, { properties, required }, names);
      };
      // In a path `id` is a job's, and in a body a column's or a snapshot's.
      const body = operation.body && example(schemas, operation.body, { ...names, id: 1 });
      if (name in vendors) {
        await vendors[name].call(id, body ?? valuesIn("query")).then(
          (reply) => record(true, JSON.stringify(reply)),
          (error) =>
            error.code ? record(false, `${error.message} ${JSON.stringify(error.data)}`) : Promise.reject(error),
        );
        continue;
      }
      const inPath = valuesIn("path");
      const target = path.replace(/\{(\w+)\}/g, (_, key) => encodeURIComponent(inPath[key]));
      for (const agent of path.startsWith("/v1/") && isRead(operation) ? AGENTS : [{}]) {
        const reply = await fetch(`${caller.url}${target}?${new URLSearchParams(valuesIn("query"))}`, {
          method,
          headers: { ...agent, authorization: `Bearer ${caller.token}`, "content-type": "application/json" },
          body: body && JSON.stringify(body),
        });
        record(reply.ok, `${JSON.stringify([...reply.headers])} ${await reply.text()}`);
      }
    }
  }
  return replies;
}
