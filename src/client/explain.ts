import type { ExplainAccessRequest, ExplainAccessResponse } from "../generated/types.ts";
import type { Client } from "./client.ts";
import { GETS_COPY, MAY_LIFT, NEEDS_TRUST } from "./reach-text.ts";

export interface Explanation {
  readonly answer: ExplainAccessResponse;
  /** Set if the whole table is denied but a column grant lets the user read: the sentence that names that grant. */
  readonly someColumns: string | undefined;
}

/** What the user's rules mean for the table's files. Only GRANT opens them to a narrowed user without trust. */
export function filesText({ rules, needsTrust, readsCopy }: ExplainAccessResponse): string | undefined {
  if (needsTrust) return readsCopy ? GETS_COPY : NEEDS_TRUST;
  return rules.length > 0 ? MAY_LIFT : undefined;
}

export async function explainAccess(
  call: Client["call"],
  catalog: string,
  body: ExplainAccessRequest,
): Promise<Explanation> {
  const answer = await call("explainAccess", { path: { catalog }, body });
  const hasColumnGrant = body.access === "SELECT" && answer.rules.some(({ type }) => type === "COLUMN_GRANT");
  if (answer.allowed || !hasColumnGrant) return { answer, someColumns: undefined };
  // The rule alone does not tell: an expired column grant narrows, and gives nothing.
  const resource = { ...body.resource, type: "COLUMN" } as const;
  const columns = await call("explainAccess", { path: { catalog }, body: { ...body, resource } });
  return { answer, someColumns: columns.allowed ? columns.reason : undefined };
}
