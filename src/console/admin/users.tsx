import { CircleUser, Plus, Shield, Trash2, Users } from "lucide-react";
import type { ReactNode } from "react";
import { useRoleNames } from "../access/principal-field.tsx";
import { api, useCall, usePages } from "../data/api.ts";
import { links, useName } from "../data/links.ts";
import { useCaller } from "../session/session.ts";
import { Action } from "../ui/action.tsx";
import { DataTable, PagedTable } from "../ui/data-table.tsx";
import { SuggestField, TextField } from "../ui/fields.tsx";
import { Page, Section } from "../ui/page.tsx";
import { Loaded, Notice } from "../ui/states.tsx";
import { Badge, Muted, NameLink, When } from "../ui/values.tsx";
import { AccessKeys, Tokens } from "./credentials.tsx";
import { PUBLIC, RemoveMember } from "./roles.tsx";

export function UsersPage(): ReactNode {
  const pages = usePages(
    ["users"],
    (query) => api.call("listUsers", { query }),
    (reply) => reply.users,
  );
  const create = (
    <Action
      label="New user"
      verb="Create"
      icon={Plus}
      look="primary"
      title="Create a user"
      done="User created"
      run={(form) => api.call("createUser", { body: { name: form.text("name") } })}
      next={(form) => links.user(form.text("name"))}
    >
      <TextField
        label="Name"
        name="name"
        required
        hint="A person or a job. For somebody who will use single sign-on, oidc:NAME."
      />
    </Action>
  );
  return (
    <Page
      title="Users"
      icon={Users}
      about="People and jobs. A new one may do only what everyone may."
      actions={pages.isSuccess && create}
    >
      <PagedTable
        label="Users"
        pages={pages}
        keyOf={({ name }) => name}
        columns={[
          {
            head: "Name",
            cell: ({ name }) => (
              <NameLink icon={CircleUser} to={links.user(name)}>
                {name}
              </NameLink>
            ),
          },
          {
            head: "Roles",
            cell: ({ roles }) => (
              <span className="row wrap">
                {roles.map((role) => (
                  <Badge key={role}>{role}</Badge>
                ))}
              </span>
            ),
          },
          {
            head: "Created",
            kind: "tight",
            cell: ({ createdAt, createdBy }) => (
              <Muted>
                <When time={createdAt} /> by {createdBy}
              </Muted>
            ),
          },
        ]}
      />
    </Page>
  );
}

function Account({ user, roles }: { user: string; roles: string[] }): ReactNode {
  const { admin } = useCaller();
  const others = useRoleNames().filter((role) => role !== PUBLIC && !roles.includes(role));
  const add = (
    <Action
      label="Add to role"
      verb="Add"
      icon={Plus}
      title={`Add ${user} to a role`}
      done="Added to the role"
      run={(form) => api.call("addRoleMember", { path: { name: form.text("role"), user } })}
    >
      <SuggestField label="Role" name="role" required suggestions={others} />
    </Action>
  );
  return (
    <>
      <Section title="Roles" actions={admin && add}>
        <DataTable
          label="Roles"
          rows={[...new Set([...roles, PUBLIC])]}
          keyOf={(role) => role}
          columns={[
            {
              head: "Name",
              cell: (role) =>
                admin ? (
                  <NameLink icon={Shield} to={links.role(role)}>
                    {role}
                  </NameLink>
                ) : (
                  <span className="name">
                    <Shield size={15} />
                    {role}
                  </span>
                ),
            },
            {
              head: "Actions",
              kind: "actions",
              cell: (role) => admin && role !== PUBLIC && <RemoveMember role={role} user={user} />,
            },
          ]}
        />
      </Section>
      {user.startsWith("oidc:") ? (
        <Notice>
          Users of the identity provider get no tokens or access keys. Engines send the provider's JWT instead.
        </Notice>
      ) : (
        <>
          <Tokens user={user} />
          <AccessKeys user={user} />
        </>
      )}
    </>
  );
}

export function UserPage(): ReactNode {
  const name = useName("name");
  const caller = useCaller();
  const ownOnly = !caller.admin && name === caller.name;
  const query = useCall("getUser", { path: { name } }, !ownOnly);
  const drop = (
    <Action
      label="Drop"
      icon={Trash2}
      destructive
      title={`Drop the user ${name}?`}
      confirm={name}
      done="User dropped"
      about="Their tokens, keys and grants end at once, and what they own passes to the role admin. This cannot be undone."
      run={() => api.call("dropUser", { path: { name } })}
      next={() => "/users"}
    />
  );
  return (
    <Page
      title={name}
      icon={CircleUser}
      crumbs={caller.admin ? [["Users", "/users"]] : []}
      badges={name === caller.name && <Badge tone="accent">you</Badge>}
      actions={query.isSuccess && name !== "admin" && drop}
    >
      {ownOnly ? (
        <Account user={name} roles={caller.roles} />
      ) : (
        <Loaded query={query}>{({ roles }) => <Account user={name} roles={roles} />}</Loaded>
      )}
    </Page>
  );
}
