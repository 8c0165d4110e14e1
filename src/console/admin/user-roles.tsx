import { Plus, Shield } from "lucide-react";
import type { ReactNode } from "react";
import { visible } from "../../expression/visible.ts";
import { useRoleNames } from "../access/principal-field.tsx";
import { useHeld } from "../access/reach.tsx";
import { api } from "../data/api.ts";
import { links } from "../data/links.ts";
import { useCaller } from "../session/session.ts";
import { Action } from "../ui/action.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { SuggestField } from "../ui/fields.tsx";
import { Section } from "../ui/page.tsx";
import { Badge, NameLink } from "../ui/values.tsx";
import { RemoveMember } from "./remove-member.tsx";
import { PUBLIC } from "./roles.tsx";

export function UserRoles({ user, roles }: { user: string; roles: string[] }): ReactNode {
  const { admin, privileges } = useCaller();
  const audits = privileges.includes("AUDIT");
  const held = useHeld({ of: "user", name: user }, audits)?.held ?? [];
  const groupsOf = new Map(
    held.flatMap(({ principal, groups }) => (groups ? [[principal.slice("role:".length), groups]] : [])),
  );
  const others = useRoleNames().filter((role) => role !== PUBLIC && !roles.includes(role));
  const add = (
    <Action
      label="Add to role"
      verb="Add"
      icon={Plus}
      title={`Add ${visible(user)} to a role`}
      done="Added to the role"
      run={(form) => api.call("addRoleMember", { path: { name: form.text("role"), user } })}
    >
      <SuggestField label="Role" name="role" required suggestions={others} />
    </Action>
  );
  return (
    <Section title="Roles" actions={admin && add}>
      <DataTable
        label="Roles"
        rows={[...new Set([...roles, ...groupsOf.keys(), PUBLIC])]}
        keyOf={(role) => role}
        columns={[
          {
            head: "Name",
            cell: (role) => (
              <span className="row">
                {audits ? (
                  <NameLink icon={Shield} to={links.role(role)}>
                    {role}
                  </NameLink>
                ) : (
                  <span className="name">
                    <Shield size={15} />
                    {visible(role)}
                  </span>
                )}
                {groupsOf.get(role)?.map((group) => (
                  <Badge key={group}>group {group}</Badge>
                ))}
              </span>
            ),
          },
          {
            head: "Actions",
            kind: "actions",
            cell: (role) =>
              admin && role !== PUBLIC && roles.includes(role) && <RemoveMember role={role} user={user} />,
          },
        ]}
      />
    </Section>
  );
}
