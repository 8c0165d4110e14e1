import type { ReactNode } from "react";
import type { Access, ExplainAccessResponse, PermissionResource } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import { Action } from "../ui/action.tsx";
import { type FormValues, SuggestField } from "../ui/fields.tsx";
import { Badge, Facts } from "../ui/values.tsx";
import { useUserNames } from "./principal-field.tsx";
import { SCOPES } from "./scopes.ts";

export function CheckAccess({ catalog, resource }: { catalog: string; resource: PermissionResource }): ReactNode {
  const accesses = SCOPES[resource.type].accesses.filter((access) => access !== "ALL");
  const users = useUserNames();
  const explain = (form: FormValues): Promise<(ExplainAccessResponse & { access: Access })[]> =>
    Promise.all(
      accesses.map(async (access) => ({
        access,
        ...(await api.call("explainAccess", {
          path: { catalog },
          body: { user: form.text("user"), resource, access },
        })),
      })),
    );
  return (
    <Action
      label="Check a user"
      verb="Check"
      look="quiet"
      wide
      title="What may a user do here?"
      run={explain}
      reveal={(answers) => (
        <Facts
          of={answers.map(({ access, allowed, reason }) => [
            access,
            <span key={access}>
              <Badge tone={allowed ? "good" : undefined}>{allowed ? "allowed" : "denied"}</Badge> {reason}
            </span>,
          ])}
        />
      )}
    >
      <SuggestField label="User" name="user" required suggestions={users} />
    </Action>
  );
}
