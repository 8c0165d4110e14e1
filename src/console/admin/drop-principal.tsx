import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { openedBySuccessor } from "../../client/opened-rules.ts";
import { dropEffect } from "../../client/reach-text.ts";
import { visible } from "../../expression/visible.ts";
import { useOpeningCheck } from "../access/opened-rules.tsx";
import { useRoleNames, useUserNames } from "../access/principal-field.tsx";
import { PLACE, type Subject, useReach } from "../access/reach.tsx";
import { api } from "../data/api.ts";
import { Action } from "../ui/action.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { type FormValues, SuggestField } from "../ui/fields.tsx";

function Succession({ of, name }: Subject): ReactNode {
  const owned = useReach({ of, name }, "owned", true);
  const principals = [...useRoleNames().map((role) => `role:${role}`), ...useUserNames().map((user) => `user:${user}`)];
  const ownsSome = Boolean(owned.data?.length);
  const label = `What ${visible(name)} owns`;
  return (
    <>
      {ownsSome && <strong>{label}</strong>}
      <PagedTable
        label={label}
        pages={owned}
        keyOf={({ key }) => key}
        columns={PLACE}
        empty={<p>{visible(name)} owns nothing.</p>}
      />
      {ownsSome && (
        <SuggestField
          label="Successor"
          name="successor"
          required
          pattern="\s*(user|role):.+"
          defaultValue="role:admin"
          hint="The new owner of these: user:NAME or role:NAME"
          suggestions={principals.filter((principal) => principal !== `${of}:${name}` && principal !== "role:public")}
        />
      )}
    </>
  );
}

export function DropPrincipal({ of, name }: Subject): ReactNode {
  const isUser = of === "user";
  const { question, check, reset } = useOpeningCheck();
  async function drop(form: FormValues): Promise<void> {
    const successor = form.optional("successor")?.trim();
    if (successor) check(form, await openedBySuccessor(api.call, `${of}:${name}`, successor));
    await api.call(isUser ? "dropUser" : "dropRole", { path: { name }, query: { successor } });
  }
  return (
    <Action
      label="Drop"
      icon={Trash2}
      destructive
      title={`Drop the ${of} ${visible(name)}?`}
      confirm={name}
      done={isUser ? "User dropped" : "Role dropped"}
      about={`${isUser ? dropEffect(name) : "Its grants end at once."} A drop cannot be undone.`}
      onOpen={reset}
      run={drop}
      next={() => `/${of}s`}
    >
      <Succession of={of} name={name} />
      {question}
    </Action>
  );
}
