import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { hasExpired, widenings } from "../../client/grant-changes.ts";
import { openedByGrant } from "../../client/opened-rules.ts";
import { paginate } from "../../client/paging.ts";
import { columnsText } from "../../client/reach-text.ts";
import { givesGrant } from "../../client/rules-in-reach.ts";
import { visible } from "../../expression/visible.ts";
import type { PermissionAssignment, PermissionResource } from "../../generated/types.ts";
import { api, queryClient } from "../data/api.ts";
import { Action } from "../ui/action.tsx";
import { Check, type FormValues, SelectField, TimeField } from "../ui/fields.tsx";
import { Loaded, Notice } from "../ui/states.tsx";
import { assignmentsOf, type GrantDraft, grantDraft } from "./grant-draft.ts";
import { useOpeningCheck } from "./opened-rules.tsx";
import { PrincipalField } from "./principal-field.tsx";
import { type RuleOutcome, ruleOutcome, useRuleOutcome } from "./rule-outcome.ts";
import { NO_KEYS, SCOPES } from "./scopes.ts";

export interface GrantTarget {
  catalog: string;
  resource: PermissionResource;
  /** The table's, for a resource of type COLUMN. */
  columns?: string[] | undefined;
}

async function allGrants({ catalog, resource: { type, ...names } }: GrantTarget): Promise<PermissionAssignment[]> {
  const all: PermissionAssignment[] = [];
  const grants = paginate("permissions", (pageToken) =>
    api.call("listPermissions", { path: { prefix: catalog }, query: { resourceType: type, ...names, pageToken } }),
  );
  for await (const one of grants) all.push(one);
  return all;
}

function warningOf({ columns }: GrantTarget, held: PermissionAssignment[], wanted: PermissionAssignment[]): string {
  const replacedBy = (next: PermissionAssignment): PermissionAssignment | undefined =>
    held.find(({ principal, access }) => principal === next.principal && access === next.access);
  return wanted.flatMap((next) => widenings(replacedBy(next), next, columns)).join(" ");
}

interface TermsProps {
  target: GrantTarget;
  principal: string;
  held: PermissionAssignment[];
  /** The principal's column grant. */
  present: PermissionAssignment | undefined;
}

function Terms({ target, principal, held, present }: TermsProps): ReactNode {
  const { resource, columns } = target;
  const opened = grantDraft(present);
  // What has been entered outlasts a change of principal. The warning then tells what it would reveal.
  const [draft = opened, setDraft] = useState<GrantDraft>();
  const { listed, ticked, expiry } = draft;
  const change = (part: Partial<GrantDraft>): void => setDraft({ ...draft, ...part });
  // A grant may name columns that only a branch has.
  const choices = columns ? [...new Set([...columns, ...opened.ticked, ...ticked])] : SCOPES[resource.type].accesses;
  const wanted = assignmentsOf(resource, principal, draft);
  const warning = warningOf(target, held, wanted);
  return (
    <>
      {present && (
        <Notice>
          {visible(principal)} has a column grant ({columnsText(present.columns ?? {})}), and saving replaces it.
          {hasExpired(present) && " It has expired, and would give access again."}
        </Notice>
      )}
      {columns && (
        <SelectField
          label="May read"
          value={listed}
          onChange={(event) => change({ listed: event.target.value })}
          choices={[
            ["shown", "Only the ticked columns"],
            ["hidden", "All but the ticked columns"],
          ]}
        />
      )}
      <fieldset>
        <legend>{columns ? "Columns" : "Accesses"}</legend>
        <div className="checks">
          {choices.map((name) => (
            <Check
              key={name}
              label={name}
              checked={ticked.includes(name)}
              onChange={({ target: { checked } }) =>
                change({ ticked: choices.filter((one) => (one === name ? checked : ticked.includes(one))) })
              }
            />
          ))}
        </div>
      </fieldset>
      <TimeField
        label="Expires"
        hint={`In your time zone. Leave it empty for never.${columns ? " Once expired, it gives no access and still hides the other columns." : ""}`}
        value={expiry}
        onChange={(event) => change({ expiry: event.target.value, exactExpiry: undefined })}
      />
      <input type="hidden" name="wanted" value={JSON.stringify(wanted)} />
      {warning && (
        <>
          <Notice tone="danger">{warning}</Notice>
          <Check key={warning} label="I mean to widen this access" name="confirmed" value={warning} required />
        </>
      )}
    </>
  );
}

function GrantFields({ target, fixed }: { target: GrantTarget; fixed: string | undefined }): ReactNode {
  const [principal, setPrincipal] = useState(fixed ?? "");
  const { catalog, resource, columns } = target;
  // Kept for no longer than the dialog, which must open on what is granted now.
  const query = useQuery({ queryKey: ["allGrants", catalog, resource], queryFn: () => allGrants(target), gcTime: 0 });
  return (
    <>
      {fixed === undefined && <PrincipalField onChange={setPrincipal} />}
      <Loaded query={query}>
        {(held) => {
          const present = columns && held.find((one) => one.principal === principal);
          return <Terms target={target} principal={principal} held={held} present={present} />;
        }}
      </Loaded>
    </>
  );
}

/** @param principal Edits this principal's column grant. */
export function GrantForm({ principal, ...target }: GrantTarget & { principal?: string }): ReactNode {
  const { catalog, resource, columns } = target;
  const { question, check, reset } = useOpeningCheck();

  async function grant(form: FormValues): Promise<RuleOutcome> {
    const wanted: PermissionAssignment[] = JSON.parse(form.optional("wanted") ?? "[]");
    const [first] = wanted;
    if (!first) throw new Error(`Tick at least one ${columns ? "column" : "access"}.`);
    const warning = warningOf(target, await allGrants(target), wanted);
    if (warning && warning !== form.text("confirmed")) {
      await queryClient.invalidateQueries();
      throw new Error("Someone has changed this grant meanwhile. Check what yours would now do, and send it again.");
    }
    check(form, await openedByGrant(api.call, catalog, wanted.find(givesGrant) ?? first));
    // Granting again changes nothing, so after a failure part-way the form can be sent again.
    for (const body of wanted) await api.call("grantPermission", { path: { prefix: catalog }, body });
    const { database, table } = resource;
    return columns && database && table ? ruleOutcome({ catalog, database, table }, first.principal) : {};
  }

  const looks = principal
    ? ({ label: "Edit", verb: "Save", look: "quiet", title: `Edit the column grant to ${visible(principal)}` } as const)
    : { label: "Grant", icon: Plus, title: columns ? "Grant columns" : "Grant access" };
  return (
    <Action {...looks} about={columns && NO_KEYS} {...useRuleOutcome("Granted")} onOpen={reset} run={grant}>
      <GrantFields target={target} fixed={principal} />
      {question}
    </Action>
  );
}
