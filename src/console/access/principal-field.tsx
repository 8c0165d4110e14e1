import type { ReactNode } from "react";
import { useCall } from "../data/api.ts";
import { useCaller } from "../session/session.ts";
import { SuggestField } from "../ui/fields.tsx";

const FIRST_PAGE = { query: { maxResults: 1_000 } };

/** Only administrators and auditors may list users, so others get no suggestions. */
export function useUserNames(): string[] {
  return (
    useCall("listUsers", FIRST_PAGE, useCaller().privileges.includes("AUDIT")).data?.users.map(({ name }) => name) ?? []
  );
}

export function useRoleNames(): string[] {
  const { privileges, roles } = useCaller();
  return useCall("listRoles", FIRST_PAGE, privileges.includes("AUDIT")).data?.roles.map(({ name }) => name) ?? roles;
}

export function PrincipalField({
  label = "Principal",
  onChange,
}: {
  label?: string;
  onChange?(principal: string): void;
}): ReactNode {
  const principals = [...useRoleNames().map((name) => `role:${name}`), ...useUserNames().map((name) => `user:${name}`)];
  return (
    <SuggestField
      label={label}
      name="principal"
      required
      pattern="\s*(user|role):.+"
      hint="user:NAME or role:NAME"
      suggestions={principals}
      onChange={(event) => onChange?.(event.target.value.trim())}
    />
  );
}
