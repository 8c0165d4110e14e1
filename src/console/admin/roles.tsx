import { CircleUser, Plus, Shield, Users } from "lucide-react";
import type { ReactNode } from "react";
import { visible } from "../../expression/visible.ts";
import { useUserNames } from "../access/principal-field.tsx";
import { Reach } from "../access/reach.tsx";
import { api, useCall, usePages } from "../data/api.ts";
import { links, useName } from "../data/links.ts";
import { useCaller } from "../session/session.ts";
import { Action } from "../ui/action.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { SuggestField, TextField } from "../ui/fields.tsx";
import { Page, Section } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Badge, Muted, NameLink, When } from "../ui/values.tsx";
import { DropPrincipal } from "./drop-principal.tsx";
import { PrivilegeFields, Privileges, tickedPrivileges } from "./privileges.tsx";
import { RemoveMember } from "./remove-member.tsx";

export const PUBLIC = "public";

const BUILT_IN = new Map([
  ["admin", "May do everything."],
  [PUBLIC, "Everyone holds it."],
]);

export function RolesPage(): ReactNode {
  const { admin } = useCaller();
  const pages = usePages(
    ["roles"],
    (query) => api.call("listRoles", { query }),
    (reply) => reply.roles,
  );
  const create = (
    <Action
      label="New role"
      verb="Create"
      icon={Plus}
      look="primary"
      title="Create a role"
      done="Role created"
      run={(form) => api.call("createRole", { body: { name: form.text("name"), privileges: tickedPrivileges(form) } })}
      next={(form) => links.role(form.text("name"))}
    >
      <TextField label="Name" name="name" required />
      <PrivilegeFields />
    </Action>
  );
  return (
    <Page
      title="Roles"
      icon={Shield}
      about="Groups of users. Grant to one on the Access tab of a catalog, database or table."
      actions={admin && create}
    >
      <PagedTable
        label="Roles"
        pages={pages}
        keyOf={({ name }) => name}
        columns={[
          {
            head: "Name",
            cell: ({ name, privileges }) => (
              <span className="row">
                <NameLink icon={Shield} to={links.role(name)}>
                  {name}
                </NameLink>
                {BUILT_IN.has(name) && <Badge>built in</Badge>}
                {privileges.map((privilege) => (
                  <Badge key={privilege} tone="accent">
                    {privilege}
                  </Badge>
                ))}
              </span>
            ),
          },
          {
            head: "Created",
            kind: "tight",
            cell: ({ createdAt, createdBy }) => (
              <Muted>
                <When time={createdAt} /> by {visible(createdBy)}
              </Muted>
            ),
          },
        ]}
      />
    </Page>
  );
}

function Members({ role }: { role: string }): ReactNode {
  const { admin } = useCaller();
  const pages = usePages(
    ["members", role],
    (query) => api.call("listRoleMembers", { path: { name: role }, query }),
    (reply) => reply.members,
  );
  const add = (
    <Action
      label="Add member"
      verb="Add"
      icon={Plus}
      title={`Add a user to ${visible(role)}`}
      done="Added to the role"
      run={(form) => api.call("addRoleMember", { path: { name: role, user: form.text("user") } })}
    >
      <SuggestField label="User" name="user" required suggestions={useUserNames()} />
    </Action>
  );
  return (
    <Section
      title="Members"
      about="Those who hold it through an identity provider's group are not listed."
      actions={admin && add}
    >
      <PagedTable
        label="Members"
        pages={pages}
        keyOf={(user) => user}
        empty={<Empty icon={Users} title="No members yet" />}
        columns={[
          {
            head: "Name",
            cell: (user) => (
              <NameLink icon={CircleUser} to={links.user(user)}>
                {user}
              </NameLink>
            ),
          },
          { head: "Actions", kind: "actions", cell: (user) => admin && <RemoveMember role={role} user={user} /> },
        ]}
      />
    </Section>
  );
}

export function RolePage(): ReactNode {
  const name = useName("name");
  const query = useCall("getRole", { path: { name } });
  const { admin } = useCaller();
  return (
    <Page
      title={name}
      icon={Shield}
      crumbs={[["Roles", "/roles"]]}
      about={BUILT_IN.get(name)}
      actions={admin && query.isSuccess && !BUILT_IN.has(name) && <DropPrincipal of="role" name={name} />}
    >
      <Loaded query={query}>
        {(role) => (
          <>
            {name === PUBLIC ? (
              <section>
                <Empty icon={Users} title="Every user is a member" />
              </section>
            ) : (
              <Members role={name} />
            )}
            {!BUILT_IN.has(name) && <Privileges {...role} />}
            <Reach of="role" name={name} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
