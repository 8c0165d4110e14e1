import { SERVER_ACTOR } from "../../src/catalog/core/audit.ts";
import { parseStored } from "../../src/paimon/json.ts";
import type { SimulatedDatabase } from "./database.ts";

export interface Entry {
  readonly requestId: string;
  readonly operation: string;
  readonly resource: string;
  /** The server did it unasked. */
  readonly isOwn: boolean;
  readonly detail: Record<string, unknown>;
}

/** Those written since the last call. */
export function takeEntries(database: Pick<SimulatedDatabase, "rows">): Entry[] {
  const rows = database.rows<Record<"requestId" | "operation" | "resource" | "actor" | "detail", string>>(
    `delete from audit_entries
     returning request_id as "requestId", operation, resource_name as resource, actor, detail`,
  );
  return rows.map(({ actor, detail, ...row }) => ({
    ...row,
    isOwn: actor === SERVER_ACTOR,
    detail: parseStored(detail),
  }));
}
