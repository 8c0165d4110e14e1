import type { ReactNode } from "react";
import { isPrivilege, PRIVILEGES } from "../../client/reach-text.ts";
import { visible } from "../../expression/visible.ts";
import type { Privilege, Role } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import { useCaller } from "../session/session.ts";
import { Action } from "../ui/action.tsx";
import { Check, type FormValues } from "../ui/fields.tsx";
import { Section } from "../ui/page.tsx";
import { Facts } from "../ui/values.tsx";

export function PrivilegeFields({ present = [] }: { present?: readonly string[] }): ReactNode {
  return (
    <fieldset>
      <legend>Privileges</legend>
      {Object.entries(PRIVILEGES).map(([name, about]) => (
        <Check
          key={name}
          label={`${name}: ${about}`}
          name="privileges"
          value={name}
          defaultChecked={present.includes(name)}
        />
      ))}
    </fieldset>
  );
}

export function tickedPrivileges(form: FormValues): Privilege[] {
  return form.all("privileges").filter(isPrivilege);
}

export function Privileges({ name, privileges }: Role): ReactNode {
  const change = (
    <Action
      label="Change"
      verb="Save"
      title={`The privileges of ${visible(name)}`}
      done="Privileges changed"
      run={(form) => api.call("alterRole", { path: { name }, body: { privileges: tickedPrivileges(form) } })}
    >
      <PrivilegeFields present={privileges} />
    </Action>
  );
  return (
    <Section
      title="Privileges"
      about="Parts of the role admin that its members have."
      actions={useCaller().admin && change}
    >
      {privileges.length === 0 ? (
        <p className="blank">It has none.</p>
      ) : (
        <Facts of={privileges.map((privilege) => [privilege, `May ${PRIVILEGES[privilege]}.`])} />
      )}
    </Section>
  );
}
