import type { FunctionChange, FunctionDefinition } from "../../generated/types.ts";
import { type Check, optional, required } from "../check.ts";
import { expectList } from "../pages.ts";
import { ABSENT, inAnyOrder } from "../pattern.ts";
import type { Probe } from "../probe.ts";
import { addFunction, CONFLICT, FIELDS, FUNCTION, missing, NOT_FOUND } from "../samples.ts";

const path = { function: "area" };

const DEFINITIONS: Record<string, FunctionDefinition> = {
  flink: {
    type: "file",
    fileResources: [{ resourceType: "jar", uri: "udf/area.jar" }],
    language: "java",
    className: "shapes.Area",
    functionName: "area",
  },
  spark: { type: "lambda", definition: "(Double x) -> x * x", language: "java" },
  trino: { type: "sql", definition: "x * x" },
};

async function withFunction(probe: Probe): Promise<Probe> {
  const database = await probe.newDatabase();
  await addFunction(database, path.function);
  return database;
}

function altering(...changes: FunctionChange[]): { path: typeof path; body: { changes: FunctionChange[] } } {
  return { path, body: { changes } };
}

export const functionChecks: Check[] = [
  required(
    "functions.none",
    "A database without functions has an empty list, and a missing function is 404.",
    "Engines look in the catalog for a function that they do not know.",
    async (probe) => {
      const database = await probe.newDatabase();
      await database.call("listFunctions", {}, { functions: [] });
      await database.refuse("getFunction", { path }, NOT_FOUND);
    },
  ),
  required(
    "functions.lifecycle",
    "A function is created once, read with each kind of definition, and dropped once.",
    "CREATE FUNCTION and DROP FUNCTION.",
    async (probe) => {
      const database = await probe.newDatabase();
      const body = {
        ...FUNCTION,
        name: path.function,
        inputParams: FIELDS,
        returnParams: FIELDS,
        deterministic: true,
        definitions: DEFINITIONS,
        comment: "Area",
      };
      await database.call("createFunction", { body });
      await database.call("getFunction", { path }, body);
      await database.refuse("createFunction", { body }, CONFLICT);
      await database.call("dropFunction", { path });
      await database.refuse("dropFunction", { path }, NOT_FOUND);
    },
  ),
  required(
    "functions.lists",
    "Functions are paged, by name and with their definitions.",
    "SHOW FUNCTIONS, and listFunctionDetailsPaged in both clients.",
    async (probe) => {
      const database = await withFunction(probe);
      await addFunction(database, "volume");
      await expectList(
        probe,
        "functions",
        (pageToken) => database.call("listFunctions", { query: { maxResults: 1, pageToken } }),
        inAnyOrder("area", "volume"),
      );
      const functionDetails = [{ name: "volume", definitions: FUNCTION.definitions }];
      await database.call("listFunctionDetails", { query: { functionNamePattern: "vol%" } }, { functionDetails });
    },
  ),
  required(
    "functions.definitions",
    "A definition is added, updated and dropped, and errors name it.",
    "The alter_function procedure. Java takes any other 404 for a missing function.",
    async (probe) => {
      const database = await withFunction(probe);
      const definition: FunctionDefinition = { type: "sql", definition: "x + 2" };
      const add: FunctionChange = { action: "addDefinition", name: "spark", definition: FUNCTION.definitions.flink };
      const drop: FunctionChange = { action: "dropDefinition", name: "flink" };
      await database.call("alterFunction", altering(add));
      await database.refuse("alterFunction", altering(add), { code: 409, resourceName: "spark" });
      await database.call("alterFunction", altering({ action: "updateDefinition", name: "spark", definition }, drop));
      await database.call("getFunction", { path }, { definitions: { spark: definition, flink: ABSENT } });
      await database.refuse("alterFunction", altering(drop), missing("DEFINITION", "flink"));
    },
  ),
  optional(
    "functions.across-databases",
    "Functions are listed across databases.",
    "listFunctionsPagedGlobally in both clients.",
    async (probe) => {
      const database = await withFunction(probe);
      const query = { databaseNamePattern: database.database };
      await probe.call("listFunctionsGlobally", { query }, { functions: [database.identifier(path.function)] });
    },
  ),
];
