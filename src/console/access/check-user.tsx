import type { ReactNode } from "react";
import { explainAccess, filesText } from "../../client/explain.ts";
import { GROUPS_UNSEEN, heldText } from "../../client/reach-text.ts";
import { visible } from "../../expression/visible.ts";
import type { Access, ExplainAccessResponse, PermissionResource } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import { Action } from "../ui/action.tsx";
import { type FormValues, SuggestField, TextField } from "../ui/fields.tsx";
import { Notice } from "../ui/states.tsx";
import { Badge, type Fact, Facts } from "../ui/values.tsx";
import { useUserNames } from "./principal-field.tsx";
import { RuleList } from "./reach-rules.tsx";
import { SCOPES } from "./scopes.ts";

type Answer = ExplainAccessResponse & { access: Access; someColumns: string | undefined };

function Verdict({ access, allowed, someColumns, rules, conflicts }: Answer): ReactNode {
  if (!allowed && !someColumns) return <Badge>denied</Badge>;
  if (access === "SELECT" && conflicts.length > 0) return <Badge tone="danger">refused</Badge>;
  if (someColumns) return <Badge tone="warning">some columns only</Badge>;
  if (access === "SELECT" && rules.length > 0) return <Badge tone="warning">allowed, narrowed</Badge>;
  return <Badge tone="good">allowed</Badge>;
}

function Answers({ answers }: { answers: readonly Answer[] }): ReactNode {
  // Only the verdict differs from one access to another.
  const [first] = answers;
  if (!first) return null;
  const { held, rules, conflicts, groupsUnseen, unguardedFiles } = first;
  const files = filesText(first);
  const facts = answers.map(
    (answer): Fact => [
      answer.access,
      <span key={answer.access}>
        <Verdict {...answer} /> {answer.someColumns ?? answer.reason}
      </span>,
    ],
  );
  facts.push(["Holds", held.map(heldText).join(", ")]);
  if (rules.length > 0) facts.push(["Narrowed by", <RuleList key="rules" rules={rules} />]);
  return (
    <>
      <Facts of={facts} />
      {groupsUnseen && <Notice>{GROUPS_UNSEEN}</Notice>}
      {conflicts.map((conflict) => (
        <Notice key={conflict} tone="danger">
          Every read is refused: {conflict}
        </Notice>
      ))}
      {files && <Notice>{files}</Notice>}
      {unguardedFiles && <Notice>{unguardedFiles}</Notice>}
    </>
  );
}

function explain(catalog: string, resource: PermissionResource, user: string): Promise<Answer[]> {
  const accesses = SCOPES[resource.type].accesses.filter((access) => access !== "ALL");
  return Promise.all(
    accesses.map(async (access) => {
      const { answer, someColumns } = await explainAccess(api.call, catalog, { user, resource, access });
      return { ...answer, access, someColumns };
    }),
  );
}

export function CheckAccess({ catalog, resource }: { catalog: string; resource: PermissionResource }): ReactNode {
  const users = useUserNames();
  const userOf = (form: FormValues): string =>
    form
      .text("user")
      .trim()
      .replace(/^user:/, "");
  return (
    <Action
      label="Check a user"
      verb="Check"
      look="quiet"
      wide
      title="What may a user do here?"
      run={(form) => explain(catalog, resource, userOf(form))}
      reveal={(answers) => <Answers answers={answers} />}
    >
      <SuggestField label="User" name="user" required suggestions={users} />
    </Action>
  );
}

/** The same from the user's side, since an auditor may be unable to open the table's page. */
export function CheckTable({ user }: { user: string }): ReactNode {
  return (
    <Action
      label="Check a table"
      verb="Check"
      look="quiet"
      wide
      title={`What may ${visible(user)} do with a table?`}
      run={(form) =>
        explain(
          form.text("catalog"),
          { type: "TABLE", database: form.text("database"), table: form.text("table") },
          user,
        )
      }
      reveal={(answers) => <Answers answers={answers} />}
    >
      <TextField label="Catalog" name="catalog" required defaultValue="default" />
      <TextField label="Database" name="database" required />
      <TextField label="Table" name="table" required />
    </Action>
  );
}
