import type { ReactNode } from "react";
import type { PermissionAssignment, PermissionResource } from "../../generated/types.ts";
import { api, usePages } from "../data/api.ts";
import { useCaller } from "../session/session.ts";
import { Action } from "../ui/action.tsx";
import { PagedTable, type TableColumn } from "../ui/data-table.tsx";
import { Section } from "../ui/page.tsx";
import { Badge, Muted, When } from "../ui/values.tsx";
import { CheckAccess } from "./check-user.tsx";
import { ChangeOwner, NewGrant } from "./grant-actions.tsx";
import { SCOPES } from "./scopes.ts";

const OWNED = ["CATALOG", "DATABASE", "TABLE", "VIEW", "FUNCTION"];

const COLUMNS: TableColumn<PermissionAssignment> = {
  head: "Columns",
  cell: ({ columns }) =>
    columns?.columnNames?.join(", ") ?? (
      <>
        <Muted>all but</Muted> {columns?.excludedColumnNames?.join(", ")}
      </>
    ),
};

function Expiry({ time }: { time: string | undefined }): ReactNode {
  if (!time) return <Muted>never</Muted>;
  return Date.parse(time) < Date.now() ? <Badge tone="warning">expired</Badge> : <When time={Date.parse(time)} />;
}

export function Grants({
  catalog,
  resource,
  columns,
}: {
  catalog: string;
  resource: PermissionResource;
  columns?: string[];
}): ReactNode {
  const { admin } = useCaller();
  const path = { prefix: catalog };
  const { type, ...names } = resource;
  const { title, about } = SCOPES[type];
  const pages = usePages(
    ["grants", catalog, resource],
    (page) => api.call("listPermissions", { path, query: { resourceType: type, ...names, ...page } }),
    (reply) => reply.permissions,
  );
  const target = { catalog, resource };
  const actions = (
    <>
      {OWNED.includes(type) && admin && <CheckAccess {...target} />}
      {OWNED.includes(type) && <ChangeOwner {...target} />}
      <NewGrant {...target} columns={columns} />
    </>
  );
  const revoke = ({ access, principal }: PermissionAssignment): ReactNode => (
    <Action
      label="Revoke"
      look="quiet"
      destructive
      title={`Revoke ${access} from ${principal}?`}
      done="Revoked"
      about={
        type === "COLUMN"
          ? "If they also have SELECT on the table, they will then see every column."
          : "It holds from their next request on."
      }
      run={() => api.call("revokePermission", { path, body: { resource, access, principal } })}
    />
  );
  return (
    <Section title={title} about={about} actions={pages.isSuccess && actions}>
      <PagedTable
        label={title}
        pages={pages}
        keyOf={({ principal, access }) => `${access} ${principal}`}
        empty={<p className="blank">Nothing is granted here.</p>}
        columns={[
          { head: "Principal", cell: ({ principal }) => <strong>{principal}</strong> },
          type === "COLUMN" ? COLUMNS : { head: "Access", cell: ({ access }) => <Badge tone="accent">{access}</Badge> },
          { head: "Expires", cell: ({ expireTime }) => <Expiry time={expireTime} /> },
          { head: "Actions", kind: "actions", cell: revoke },
        ]}
      />
    </Section>
  );
}
