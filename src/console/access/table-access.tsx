import type { ReactNode } from "react";
import { ruleText } from "../../expression/text.ts";
import type { Policy } from "../../generated/types.ts";
import { api, useCall, usePages } from "../data/api.ts";
import { hasHistory, MAIN, type OpenTable, onBranch, type TablePath } from "../data/table.ts";
import { flatten } from "../text/types.ts";
import { Action } from "../ui/action.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { Section } from "../ui/page.tsx";
import { Loaded, Notice } from "../ui/states.tsx";
import { Badge } from "../ui/values.tsx";
import { NewFilter, type RuleTarget } from "./filter-form.tsx";
import { Grants } from "./grants.tsx";
import { NewMask } from "./mask-form.tsx";

const QUERY_AUTH = "query-auth.enabled";

function describe({ rowFilter, columnMask }: Policy): string {
  return columnMask
    ? `${columnMask.onColumn} → ${ruleText(columnMask.transform)}`
    : ruleText(rowFilter?.predicate ?? "null");
}

function Policies({ path, types }: RuleTarget): ReactNode {
  const pages = usePages(
    ["policies", path],
    (query) => api.call("listPolicies", { path, query }),
    (reply) => reply.policies,
  );
  const remove = ({ principal, columnMask }: Policy): ReactNode => (
    <Action
      label="Remove"
      look="quiet"
      destructive
      title={`Remove this ${columnMask ? "mask" : "filter"}?`}
      done="Removed"
      about={`${principal} will see what it has hidden.`}
      run={() =>
        api.call("dropPolicy", {
          path,
          body: { principal, type: columnMask ? "COLUMN_MASKING" : "ROW_FILTER", column: columnMask?.onColumn },
        })
      }
    />
  );
  return (
    <Section
      title="Row filters and masks"
      about="Engines apply them. A reader who runs their own code with storage keys can read past them."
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
        empty={<p className="blank">Readers see every row and value.</p>}
        columns={[
          { head: "Principal", cell: ({ principal }) => <strong>{principal}</strong> },
          { head: "Kind", cell: ({ columnMask }) => <Badge>{columnMask ? "mask" : "filter"}</Badge> },
          { head: "Rule", cell: (policy) => <code>{describe(policy)}</code> },
          { head: "Actions", kind: "actions", cell: remove },
        ]}
      />
    </Section>
  );
}

function TurnOn({ root, branches }: { root: TablePath; branches: string[] }): ReactNode {
  async function turnOn(): Promise<void> {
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
          title="Have engines ask before each read?"
          done="Turned on"
          run={turnOn}
          about={`This sets ${QUERY_AUTH} on every branch. Java clients up to 1.3 and pypaimon before 2.0 ignore filters and masks.`}
        />
      }
    >
      <Notice>
        These need the option <code>{QUERY_AUTH}</code>, which makes engines ask the catalog before they read.
      </Notice>
    </Section>
  );
}

function Rules({ root }: { root: TablePath }): ReactNode {
  const branches = useCall("listBranches", { path: root });
  return (
    <Loaded query={useCall("getTable", { path: root })}>
      {({ schema }) => {
        if (schema.options[QUERY_AUTH]?.toLowerCase() !== "true")
          return <Loaded query={branches}>{(list) => <TurnOn root={root} branches={list.branches} />}</Loaded>;
        const types = new Map(
          flatten(schema.fields)
            .filter(({ path }) => path.length === 1)
            .map(({ field, type }) => [field.name, type]),
        );
        return (
          <>
            <Grants
              catalog={root.prefix}
              resource={{ type: "COLUMN", database: root.database, table: root.table }}
              columns={[...types.keys()]}
            />
            <Policies path={root} types={types} />
          </>
        );
      }}
    </Loaded>
  );
}

export function TableAccess({ root, table }: OpenTable): ReactNode {
  const { prefix, ...names } = root;
  // One refusal says it for all the sections.
  const probe = useCall("listPermissions", {
    path: { prefix },
    query: { resourceType: "TABLE", ...names, maxResults: 1 },
  });
  return (
    <Loaded query={probe}>
      {() => (
        <>
          <Grants catalog={prefix} resource={{ type: "TABLE", ...names }} />
          {hasHistory(table.schema) && !table.isExternal && <Rules root={root} />}
        </>
      )}
    </Loaded>
  );
}
