import type { Access } from "../../generated/types.ts";
import { CommandError } from "./exit.ts";
import { RESOURCE_FORMS } from "./names.ts";

const ACCESSES: readonly Access[] = [
  "ALL",
  "DESCRIBE",
  "LIST",
  "SELECT",
  "UPDATE",
  "ALTER",
  "DROP",
  "GRANT",
  "CREATEDATABASE",
  "CREATETABLE",
  "CREATEVIEW",
  "CREATEFUNCTION",
];
export const GRANT_FORMS = `${RESOURCE_FORMS}\nA principal is role:NAME, or a user's name.\nAn access is one of ${ACCESSES.join(", ")}.`;

export function access(text: string): Access {
  const found = ACCESSES.find((known) => known === text.toUpperCase());
  if (!found) throw new CommandError(`"${text}" is not an access. Use one of ${ACCESSES.join(", ")}.`);
  return found;
}
