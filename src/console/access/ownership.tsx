import type { ReactNode } from "react";
import type { PermissionResource } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import { useRights } from "../data/rights.ts";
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
      needs={["own"]}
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
export function Ownership(target: Target): ReactNode {
  const { owner, accesses, manages, unguardedFiles } = useRights();
  const audits = useCaller().privileges.includes("AUDIT");
  const actions = (
    <>
      {audits && <CheckAccess {...target} />}
      <ChangeOwner {...target} />
    </>
  );
  return (
    <>
      {unguardedFiles && <Notice>{unguardedFiles}</Notice>}
      <Section
        title="Owner and your access"
        about={!manages && "Seeing and changing its grants takes GRANT. Ask the owner or an administrator."}
        actions={actions}
      >
        <Facts
          of={[
            ["Owner", owner || "Shown to those who have some access to it"],
            ["You hold", accesses.join(", ") || "No access to the whole of it"],
          ]}
        />
      </Section>
    </>
  );
}
