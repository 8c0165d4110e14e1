import { listAuditEntries } from "../../catalog/audit/list.ts";
import type { Handlers } from "../handler.ts";

export const auditHandlers = {
  listAuditEntries: ({ server, query }) => listAuditEntries(server, query),
} satisfies Handlers<"audit">;
