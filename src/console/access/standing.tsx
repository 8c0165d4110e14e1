import type { ReactNode } from "react";
import type { PermissionResource, Rights } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import { useCaller } from "../session/session.ts";
import { Action } from "../ui/action.tsx";
import { Section } from "../ui/page.tsx";
import { Notice } from "../ui/states.tsx";
import { Facts } from "../ui/values.tsx";
import { CheckAccess } from "./check-user.tsx";
import { PrincipalField } from "./principal-field.tsx";

interface Target {
  catalog: string;
  resource: PermissionResource;
}

function ChangeOwner({ catalog, resource }: Target): ReactNode {
  return (
    <Action
      label="Change owner"
      look="quiet"
      title="Change the owner"
      about="The present owner keeps only what is granted to them."
      done="Owner changed"
      run={(form) => api.call("setOwner", { path: { catalog }, body: { resource, owner: form.text("principal") } })}
    >
      <PrincipalField label="New owner" />
    </Action>
  );
}

/** The top of an Access tab, which everyone who can open the object may see. */
export function Standing({ rights, ...target }: Target & { rights: Rights }): ReactNode {
  const { owner, accesses, owns, manages, needsTrust, unguardedFiles } = rights;
  const audits = useCaller().privileges.includes("AUDIT");
  const actions = (
    <>
      {audits && <CheckAccess {...target} />}
      {owns && <ChangeOwner {...target} />}
    </>
  );
  return (
    <>
      {needsTrust && (
        <Notice>
          A row filter, mask or column grant applies to you here, so you get no keys to the table's files, and do not
          see its history or partitions. Read it through an engine whose credential an administrator marked trusted.
        </Notice>
      )}
      {unguardedFiles && <Notice>{unguardedFiles}</Notice>}
      <Section
        title="Owner and your access"
        about={!manages && "Seeing and changing its grants takes GRANT. Ask the owner or an administrator."}
        actions={actions}
      >
        <Facts
          of={[
            ["Owner", owner],
            ["You hold", accesses.join(", ") || "No access to the whole of it"],
          ]}
        />
      </Section>
    </>
  );
}
