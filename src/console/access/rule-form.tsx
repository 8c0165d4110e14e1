import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { checkMaskHides } from "../../expression/own-mask.ts";
import { ruleText } from "../../expression/text.ts";
import type { CreatePolicyRequest } from "../../generated/types.ts";
import { api, queryClient } from "../data/api.ts";
import { adminPath, type TablePath } from "../data/table.ts";
import { Action } from "../ui/action.tsx";
import { type FormValues, LinesField } from "../ui/fields.tsx";
import { PrincipalField } from "./principal-field.tsx";
import { textDraft } from "./rule-drafts.ts";
import { type RuleOutcome, ruleOutcome, useRuleOutcome } from "./rule-outcome.ts";
import { NO_KEYS } from "./scopes.ts";

// What the forms for filters and for masks share.

export interface RuleTarget {
  path: TablePath;
  /** The SQL type of each top-level column, by name. */
  types: ReadonlyMap<string, string>;
}

function attempt(build: () => string): { json: string; text: string } | { fault: string } {
  try {
    const json = build();
    return { json, text: ruleText(json) };
  } catch (error) {
    return { fault: error instanceof Error ? error.message : String(error) };
  }
}

/** Shows the rule and puts it in the form, so that what is sent is what was shown. */
export function RulePreview({ build }: { build(): string }): ReactNode {
  const rule = attempt(build);
  return (
    <output aria-label="Rule to be stored" className="explained">
      {"fault" in rule ? (
        <>
          <span className="muted">{rule.fault}</span>
          <input type="hidden" name="fault" value={rule.fault} />
        </>
      ) : (
        <>
          <span className="muted">Will be stored as</span>
          <code>{rule.text}</code>
          <input type="hidden" name="rule" value={rule.json} />
        </>
      )}
    </output>
  );
}

export function RuleAsText({ json, read }: { json: string; read(text: string): string }): ReactNode {
  const [text, setText] = useState(() => textDraft(json, read));
  return (
    <>
      <LinesField
        label="Rule"
        hint="The form cannot show all of this rule. Edit it as SQL, or as Paimon's JSON."
        rows={5}
        required
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <RulePreview build={() => read(text)} />
    </>
  );
}

/** Only a mask's form has the control `onColumn`. */
function requestOf(form: FormValues, principal: string): CreatePolicyRequest {
  if (form.has("fault")) throw new Error(form.text("fault"));
  const rule = form.text("rule");
  if (form.has("onColumn")) checkMaskHides(rule, form.text("onColumn"));
  return form.has("onColumn")
    ? { principal, columnMask: { onColumn: form.text("onColumn"), transform: rule } }
    : { principal, rowFilter: { predicate: rule } };
}

interface RuleAction {
  path: TablePath;
  kind: "Filter" | "Mask";
  title: string;
}

export function AddRule({ path, kind, title, children }: RuleAction & { children: ReactNode }): ReactNode {
  async function add(form: FormValues): Promise<RuleOutcome> {
    const principal = form.text("principal").trim();
    await api.call("createPolicy", { path, body: requestOf(form, principal) });
    return ruleOutcome(adminPath(path), principal);
  }
  return (
    <Action
      label={`Add ${kind.toLowerCase()}`}
      icon={Plus}
      wide={kind === "Filter"}
      title={title}
      about={NO_KEYS}
      {...useRuleOutcome(`${kind} added`)}
      run={add}
    >
      <PrincipalField />
      {children}
    </Action>
  );
}

interface Present {
  json: string;
  fields(json: string): ReactNode;
}

/** The list behind the dialog may be fetched again. The rule to be replaced stays the one that the form opened on. */
function OpenedOn({ json, fields }: Present): ReactNode {
  const [opened] = useState(json);
  return (
    <>
      <input type="hidden" name="replaces" value={opened} />
      {fields(opened)}
    </>
  );
}

export function EditRule({
  path,
  kind,
  title,
  principal,
  ...present
}: RuleAction & Present & { principal: string }): ReactNode {
  async function replace(form: FormValues): Promise<RuleOutcome> {
    const body = { ...requestOf(form, principal), replaces: form.text("replaces") };
    try {
      await api.call("replacePolicy", { path: { ...path, catalog: path.prefix }, body });
    } catch (error) {
      // If someone else has changed the rule, the form is to open on theirs next time.
      await queryClient.invalidateQueries();
      throw error;
    }
    return ruleOutcome(adminPath(path), principal);
  }
  return (
    <Action
      label="Edit"
      verb="Replace"
      look="quiet"
      wide
      title={title}
      about="Every read gets either the present rule or the new one."
      {...useRuleOutcome(`${kind} replaced`)}
      run={replace}
    >
      <OpenedOn {...present} />
    </Action>
  );
}
