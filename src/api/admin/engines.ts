import { deleteEngine, listEngines, testEngine } from "../../catalog/engines/engines.ts";
import { saveEngine } from "../../catalog/engines/save.ts";
import type { Handlers } from "../handler.ts";
import { paged } from "../paged.ts";

export const engineHandlers = {
  listEngines: ({ server, query }) => paged("engines", listEngines(server, query)),
  saveEngine: ({ server, path, body }) => saveEngine(server, path.name, body),
  deleteEngine: ({ server, path }) => deleteEngine(server, path.name),
  testEngine: ({ server, path }) => testEngine(server, path.name),
} satisfies Handlers<"engines">;
