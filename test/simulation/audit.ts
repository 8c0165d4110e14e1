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

/** The changes written since the last call. Their rows stay, for their events, and lose the request's id. */
export function takeEntries(database: Pick<SimulatedDatabase, "rows">): Entry[] {
  const rows = database.rows<Record<"requestId" | "operation" | "resource" | "actor" | "detail", string>>(
    `with found as (select * from audit_entries where outcome = 'changed' and request_id <> ''),
     taken as (update audit_entries set request_id = '' where id in (select id from found))
     select request_id as "requestId", operation, resource_name as resource, actor, detail from found order by id`,
  );
  return rows.map(({ actor, detail, ...row }) => ({
    ...row,
    isOwn: actor === SERVER_ACTOR,
    detail: parseStored(detail),
  }));
}
