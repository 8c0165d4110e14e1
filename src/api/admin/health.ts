import { unsupported } from "../../paimon/errors.ts";
import type { Handlers } from "../handler.ts";

export const healthHandlers = {
  listHealth: () => Promise.reject(unsupported("This server cannot do that yet.")),
  listTableSummaries: () => Promise.reject(unsupported("This server cannot do that yet.")),
  getTableHealth: () => Promise.reject(unsupported("This server cannot do that yet.")),
} satisfies Handlers<"health">;
