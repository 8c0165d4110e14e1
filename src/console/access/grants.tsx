import type { ReactNode } from "react";
import { hasExpired, revokingReveals } from "../../client/grant-changes.ts";
import { visible } from "../../expression/visible.ts";
import type { PermissionAssignment } from "../../generated/types.ts";
import { api, hasStatus, usePages } from "../data/api.ts";
import { useRights } from "../data/rights.ts";
import { Action } from "../ui/action.tsx";
import { PagedTable, type TableColumn } from "../ui/data-table.tsx";
import { Section } from "../ui/page.tsx";
import { Badge, Muted, When } from "../ui/values.tsx";
import { GrantForm, type GrantTarget } from "./grant-form.tsx";
import { Ownership } from "./ownership.tsx";
import { SCOPES } from "./scopes.ts";

const COLUMNS: TableColumn<PermissionAssignment> = {
  head: "Columns",
  cell: ({ columns }) =>
    columns?.columnNames?.join(", ") ?? (
      <>
        <Muted>all but</Muted> {columns?.excludedColumnNames?.join(", ")}
      </>
    ),
};

function expiry(grant: PermissionAssignment): ReactNode {
  if (!grant.expireTime) return <Muted>never</Muted>;
  if (!hasExpired(grant)) return <When time={Date.parse(grant.expireTime)} />;
  return (
    <>
      <Badge tone="warning">expired</Badge> {grant.columns && <Muted>narrows until it is revoked</Muted>}
    </>
  );
}

/** Nothing, for a viewer who may not manage these grants. */
export function GrantList(target: GrantTarget): ReactNode {
  const { catalog, resource, columns } = target;
  const path = { prefix: catalog };
  const { type, ...names } = resource;
  const { title, about } = SCOPES[type];
  const pages = usePages(
    ["grants", catalog, resource],
    (page) => api.call("listPermissions", { path, query: { resourceType: type, ...names, ...page } }),
    (reply) => reply.permissions,
  );
  if (hasStatus(pages.error, 403)) return null;

  function actions(grant: PermissionAssignment): ReactNode {
    const { access, principal } = grant;
    return (
      <>
        {grant.columns && <GrantForm {...target} principal={principal} />}
        <Action
          label="Revoke"
          look="quiet"
          destructive
          title={`Revoke ${grant.columns ? "the column grant" : access} from ${visible(principal)}?`}
          subject={JSON.stringify(grant.columns ?? null)}
          change="Somebody has changed its columns."
          done="Revoked"
          about={grant.columns ? revokingReveals(grant, columns) : "It holds from their next request on."}
          run={() => api.call("revokePermission", { path, body: { resource, access, principal } })}
        />
      </>
    );
  }

  return (
    <Section title={title} about={about} actions={pages.isSuccess && <GrantForm {...target} />}>
      <PagedTable
        label={title}
        pages={pages}
        keyOf={({ principal, access }) => `${access} ${principal}`}
        empty={<p className="blank">Nothing is granted here.</p>}
        columns={[
          { head: "Principal", cell: ({ principal }) => <strong>{visible(principal)}</strong> },
          type === "COLUMN" ? COLUMNS : { head: "Access", cell: ({ access }) => <Badge tone="accent">{access}</Badge> },
          { head: "Expires", cell: expiry },
          { head: "Actions", kind: "actions", cell: actions },
        ]}
      />
    </Section>
  );
}

/** On an object's page: its owner and grants, or the grants on everything in it. */
export function Grants(target: GrantTarget): ReactNode {
  const { manages } = useRights();
  if (target.resource.type.endsWith("_ALL")) return <GrantList {...target} />;
  return (
    <>
      <Ownership {...target} />
      {manages && <GrantList {...target} />}
    </>
  );
}
