import { unsupported } from "../../paimon/errors.ts";
import type { Handlers } from "../handler.ts";

export const engineHandlers = {
  listEngines: () => Promise.reject(unsupported("This server cannot do that yet.")),
  saveEngine: () => Promise.reject(unsupported("This server cannot do that yet.")),
  deleteEngine: () => Promise.reject(unsupported("This server cannot do that yet.")),
  testEngine: () => Promise.reject(unsupported("This server cannot do that yet.")),
} satisfies Handlers<"engines">;
