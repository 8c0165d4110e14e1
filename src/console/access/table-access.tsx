import type { ReactNode } from "react";
import { flatten } from "../../expression/columns.ts";
import { ruleText } from "../../expression/text.ts";
import { visible } from "../../expression/visible.ts";
import type { Policy } from "../../generated/types.ts";
import { api, useCall, usePages } from "../data/api.ts";
import { useRights } from "../data/rights.ts";
import { adminPath, hasHistory, MAIN, type OpenTable, onBranch, type TablePath } from "../data/table.ts";
import { Action } from "../ui/action.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { Section } from "../ui/page.tsx";
import { Loaded, Notice } from "../ui/states.tsx";
import { Badge } from "../ui/values.tsx";
import { WithCopies } from "./copies.tsx";
import { EditFilter, NewFilter } from "./filter-form.tsx";
import { GrantList, Grants } from "./grants.tsx";
import { EditMask, NewMask } from "./mask-form.tsx";
import type { RuleTarget } from "./rule-form.tsx";
import { NO_KEYS } from "./scopes.ts";

const QUERY_AUTH = "query-auth.enabled";

function describe({ rowFilter, columnMask }: Policy): string {
  return columnMask
    ? `${visible(columnMask.onColumn)} → ${ruleText(columnMask.transform)}`
    : ruleText(rowFilter?.predicate ?? "null");
}

function Policies({ path, types }: RuleTarget): ReactNode {
  const pages = usePages(
    ["policies", path],
    (query) => api.call("listPolicies", { path, query }),
    (reply) => reply.policies,
  );
  const remove = ({ principal, rowFilter, columnMask }: Policy): ReactNode => (
    <Action
      label="Remove"
      look="quiet"
      destructive
      title={`Remove this ${columnMask ? "mask" : "filter"}?`}
      subject={JSON.stringify(rowFilter ?? columnMask)}
      change="Somebody has edited this rule."
      done="Removed"
      about={`${visible(principal)} will see what it has hidden. To change it without that, use Edit.`}
      run={() =>
        api.call("dropPolicy", {
          path,
          body: { principal, type: columnMask ? "COLUMN_MASKING" : "ROW_FILTER", column: columnMask?.onColumn },
        })
      }
    />
  );
  const actions = (policy: Policy): ReactNode => {
    const { principal, rowFilter, columnMask } = policy;
    const target = { path, types, principal };
    return (
      <>
        {rowFilter && <EditFilter {...target} {...rowFilter} />}
        {columnMask && <EditMask {...target} {...columnMask} />}
        {remove(policy)}
      </>
    );
  };
  return (
    <Section
      title="Row filters and masks"
      about={NO_KEYS}
      actions={
        <>
          <NewFilter path={path} types={types} />
          <NewMask path={path} types={types} />
        </>
      }
    >
      <PagedTable
        label="Row filters and masks"
        pages={pages}
        keyOf={({ principal, columnMask }) => JSON.stringify([principal, columnMask?.onColumn])}
        empty={<p className="blank">The table has no row filter or mask.</p>}
        columns={[
          { head: "Principal", cell: ({ principal }) => <strong>{visible(principal)}</strong> },
          { head: "Kind", cell: ({ columnMask }) => <Badge>{columnMask ? "mask" : "filter"}</Badge> },
          { head: "Rule", cell: (policy) => <code>{describe(policy)}</code> },
          { head: "Actions", kind: "actions", cell: actions },
        ]}
      />
    </Section>
  );
}

function TurnOn({ root }: { root: TablePath }): ReactNode {
  async function turnOn(): Promise<void> {
    const { branches } = await api.call("listBranches", { path: root });
    // Main goes last: its option is what hides this notice, so a failure part-way can be tried again.
    for (const branch of [...branches.filter((name) => name !== MAIN), MAIN]) {
      await api.call("alterTable", {
        path: onBranch(root, branch),
        body: { changes: [{ action: "setOption", key: QUERY_AUTH, value: "true" }] },
      });
    }
  }
  return (
    <Section
      title="Row filters, masks and column grants"
      actions={
        <Action
          label="Turn on"
          needs={["ALTER"]}
          title="Have engines ask before each read?"
          done="Turned on"
          run={turnOn}
          about={`This sets ${QUERY_AUTH} on every branch. ${NO_KEYS} Trust no engine with a Java client up to 1.3 or pypaimon before 2.0: they ignore filters and masks.`}
        />
      }
    >
      <Notice>
        These need the option <code>{QUERY_AUTH}</code>, which makes engines ask the catalog before they read. Setting
        it takes ALTER on the table.
      </Notice>
    </Section>
  );
}

function Rules({ root }: { root: TablePath }): ReactNode {
  return (
    <Loaded query={useCall("getTable", { path: root })}>
      {({ schema }) => {
        if (schema.options[QUERY_AUTH]?.toLowerCase() !== "true") return <TurnOn root={root} />;
        const types = new Map(
          flatten(schema.fields)
            .filter(({ path }) => path.length === 1)
            .map(({ field, type }) => [field.name, type]),
        );
        return (
          <WithCopies path={adminPath(root)}>
            <GrantList
              catalog={root.prefix}
              resource={{ type: "COLUMN", database: root.database, table: root.table }}
              columns={[...types.keys()]}
            />
            <Policies path={root} types={types} />
          </WithCopies>
        );
      }}
    </Loaded>
  );
}

export function TableAccess({ root, table }: OpenTable): ReactNode {
  const { prefix, ...names } = root;
  const { manages } = useRights();
  return (
    <>
      <Grants catalog={prefix} resource={{ type: "TABLE", ...names }} />
      {manages && hasHistory(table.schema) && !table.isExternal && <Rules root={root} />}
    </>
  );
}
