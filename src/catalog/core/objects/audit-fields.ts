import { displayName } from "../../../access/caller.ts";
import type { ObjectRow } from "../../../db/schema/objects.ts";

export type AuditFields = Pick<ObjectRow, "owner" | "createdAt" | "createdBy" | "updatedAt" | "updatedBy">;

export function auditFields({ owner, createdAt, createdBy, updatedAt, updatedBy }: ObjectRow): AuditFields {
  return { owner: displayName(owner), createdAt, createdBy, updatedAt, updatedBy };
}
