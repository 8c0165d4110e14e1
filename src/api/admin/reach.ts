import { explainAccess } from "../../catalog/permissions/explain.ts";
import type { Handlers } from "../handler.ts";

export const reachHandlers = {
  explainAccess: ({ catalog, body }) => explainAccess(catalog, body),
} satisfies Handlers<"reach">;
