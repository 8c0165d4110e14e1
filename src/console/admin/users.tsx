import { CircleUser, Plus, Users } from "lucide-react";
import type { ReactNode } from "react";
import { isFromProvider } from "../../client/reach-text.ts";
import { visible } from "../../expression/visible.ts";
import type { User } from "../../generated/types.ts";
import { CheckTable } from "../access/check-user.tsx";
import { NarrowedReaders } from "../access/narrowed-readers.tsx";
import { Reach } from "../access/reach.tsx";
import { api, useCall, usePages } from "../data/api.ts";
import { links, useName } from "../data/links.ts";
import { useCaller } from "../session/session.ts";
import { Action } from "../ui/action.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { TextField } from "../ui/fields.tsx";
import { Page } from "../ui/page.tsx";
import { Loaded, Notice } from "../ui/states.tsx";
import { Badge, Muted, NameLink, When } from "../ui/values.tsx";
import { AccessKeys, Tokens } from "./credentials.tsx";
import { DropPrincipal } from "./drop-principal.tsx";
import { UserRoles } from "./user-roles.tsx";

export function UsersPage(): ReactNode {
  const { admin } = useCaller();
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
      actions={admin && create}
    >
      <section>
        <PagedTable
          label="Users"
          pages={pages}
          keyOf={({ name }) => name}
          columns={[
            {
              head: "Name",
              cell: ({ name, disabled }) => (
                <span className="row">
                  <NameLink icon={CircleUser} to={links.user(name)}>
                    {name}
                  </NameLink>
                  {disabled && <Badge tone="danger">disabled</Badge>}
                </span>
              ),
            },
            {
              head: "Roles",
              cell: ({ roles }) => (
                <span className="row wrap">
                  {roles.map((role) => (
                    <Badge key={role}>{visible(role)}</Badge>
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
      </section>
      {pages.isSuccess && <NarrowedReaders />}
    </Page>
  );
}

function Credentials({ user }: { user: string }): ReactNode {
  if (isFromProvider(user)) {
    return (
      <Notice>
        Users of the identity provider get no tokens or access keys. Engines send the provider's JWT instead.
      </Notice>
    );
  }
  return (
    <>
      <Tokens user={user} />
      <AccessKeys user={user} />
    </>
  );
}

function Groups({ groups, groupsSeenAt }: User): ReactNode {
  if (groupsSeenAt === null) return "Their groups have not been seen yet, so what those give is not shown.";
  return (
    <>
      Groups, as seen <When time={groupsSeenAt} />: {groups.join(", ") || "none"}
    </>
  );
}

function Disable({ name, disabled }: User): ReactNode {
  const verb = disabled ? "Enable" : "Disable";
  // The key closes the dialog if somebody else makes this change first. It would otherwise turn into its opposite.
  return (
    <Action
      key={verb}
      label={verb}
      destructive={!disabled}
      title={`${verb} the user ${visible(name)}?`}
      done={`User ${disabled ? "enabled" : "disabled"}`}
      about={
        disabled
          ? "Their credentials, roles and grants work again."
          : "Every request of theirs is refused, however they sign in. Their grants and what they own stay. Storage keys that they already have work until they expire."
      }
      run={() => api.call("alterUser", { path: { name }, body: { disabled: !disabled } })}
    />
  );
}

export function UserPage(): ReactNode {
  const name = useName("name");
  const caller = useCaller();
  const audits = caller.privileges.includes("AUDIT");
  const ownOnly = !audits && name === caller.name;
  const query = useCall("getUser", { path: { name } }, !ownOnly);
  const user = query.isSuccess ? query.data : undefined;
  return (
    <Page
      title={name}
      icon={CircleUser}
      crumbs={audits ? [["Users", "/users"]] : []}
      badges={
        <>
          {name === caller.name && <Badge tone="accent">you</Badge>}
          {user?.disabled && <Badge tone="danger">disabled</Badge>}
        </>
      }
      about={user && isFromProvider(name) && <Groups {...user} />}
      actions={
        user && (
          <>
            <CheckTable user={name} />
            {caller.admin && <Disable {...user} />}
            {caller.admin && name !== "admin" && <DropPrincipal of="user" name={name} />}
          </>
        )
      }
    >
      {ownOnly ? (
        <>
          <UserRoles user={name} roles={caller.roles} />
          <Credentials user={name} />
        </>
      ) : (
        <Loaded query={query}>
          {({ roles }) => (
            <>
              <UserRoles user={name} roles={roles} />
              <Credentials user={name} />
              <Reach of="user" name={name} />
            </>
          )}
        </Loaded>
      )}
    </Page>
  );
}
