import type { ReactNode } from "react";
import { openedByOwner } from "../../client/opened-rules.ts";
import { visible } from "../../expression/visible.ts";
import type { PermissionResource } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import { useRights } from "../data/rights.ts";
import { useCaller } from "../session/session.ts";
import { Action } from "../ui/action.tsx";
import type { FormValues } from "../ui/fields.tsx";
import { Section } from "../ui/page.tsx";
import { Notice } from "../ui/states.tsx";
import { Facts } from "../ui/values.tsx";
import { CheckAccess } from "./check-user.tsx";
import { useOpeningCheck } from "./opened-rules.tsx";
import { PrincipalField } from "./principal-field.tsx";

interface Target {
  catalog: string;
  resource: PermissionResource;
}

function ChangeOwner({ catalog, resource }: Target): ReactNode {
  const { question, check, reset } = useOpeningCheck();
  async function setOwner(form: FormValues): Promise<void> {
    const owner = form.text("principal").trim();
    check(form, await openedByOwner(api.call, catalog, resource, owner));
    await api.call("setOwner", { path: { catalog }, body: { resource, owner } });
  }
  return (
    <Action
      label="Change owner"
      look="quiet"
      needs={["own"]}
      title="Change the owner"
      about="The present owner keeps only what is granted to them."
      done="Owner changed"
      onOpen={reset}
      run={setOwner}
    >
      <PrincipalField label="New owner" />
      {question}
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
            ["Owner", visible(owner) || "Shown to those who have some access to it"],
            ["You hold", accesses.join(", ") || "No access to the whole of it"],
          ]}
        />
      </Section>
    </>
  );
}
