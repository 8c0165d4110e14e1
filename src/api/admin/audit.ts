import { listAuditEntries } from "../../catalog/audit/list.ts";
import type { Handlers } from "../handler.ts";

/** People type and paste these. `resource` is left to the search, since a name may itself end in a space. */
export const TRIMMED_FILTERS = ["actor", "operation", "outcome", "catalog", "since", "until"];

export const auditHandlers = {
  listAuditEntries: ({ server, query }) => listAuditEntries(server, query),
} satisfies Handlers<"audit">;
