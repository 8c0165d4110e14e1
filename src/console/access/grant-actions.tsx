import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { PermissionResource } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import { Action } from "../ui/action.tsx";
import { Check, type FormValues, SelectField, TimeField } from "../ui/fields.tsx";
import { PrincipalField } from "./principal-field.tsx";
import { SCOPES } from "./scopes.ts";

interface Target {
  catalog: string;
  resource: PermissionResource;
}

function CheckList({ legend, name, values }: { legend: string; name: string; values: readonly string[] }): ReactNode {
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div className="checks">
        {values.map((value) => (
          <Check key={value} label={value} name={name} value={value} />
        ))}
      </div>
    </fieldset>
  );
}

export function NewGrant({ catalog, resource, columns }: Target & { columns?: string[] }): ReactNode {
  const { accesses } = SCOPES[resource.type];

  async function grant(form: FormValues): Promise<void> {
    const ticked = form.all("ticked");
    if (ticked.length === 0) throw new Error(`Tick at least one ${columns ? "column" : "access"}.`);
    const expiry = form.optional("expiry");
    const terms = {
      resource,
      principal: form.text("principal"),
      expireTime: expiry && new Date(expiry).toISOString(),
      columns: columns && (form.text("listed") === "shown" ? { columnNames: ticked } : { excludedColumnNames: ticked }),
    };
    // Granting again changes nothing, so after a failure part-way the form can be sent again.
    for (const access of accesses.filter((one) => columns || ticked.includes(one))) {
      await api.call("grantPermission", { path: { prefix: catalog }, body: { ...terms, access } });
    }
  }

  return (
    <Action label="Grant" icon={Plus} title={columns ? "Grant columns" : "Grant access"} done="Granted" run={grant}>
      <PrincipalField />
      {columns && (
        <SelectField
          label="May read"
          name="listed"
          choices={[
            ["shown", "Only the ticked columns"],
            ["hidden", "All but the ticked columns"],
          ]}
        />
      )}
      <CheckList legend={columns ? "Columns" : "Accesses"} name="ticked" values={columns ?? accesses} />
      <TimeField label="Expires" name="expiry" hint="In your time zone. Leave it empty for never." />
    </Action>
  );
}

export function ChangeOwner({ catalog, resource }: Target): ReactNode {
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
