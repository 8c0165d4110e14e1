import { useQuery } from "@tanstack/react-query";
import { GitCommitHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { visible } from "../../expression/visible.ts";
import { Labels } from "../catalog/labels.tsx";
import { seesCopy, useRights } from "../data/rights.ts";
import { hasHistory, type OpenTable } from "../data/table.ts";
import { latestQuery, useTableHealth } from "../data/table-queries.ts";
import { Health } from "../health/health.tsx";
import { Columns } from "../ui/columns.tsx";
import { Section } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { type Fact, Facts, Muted, OptionList, provenance } from "../ui/values.tsx";
import { Activity } from "./activity.tsx";
import { useCopyWait, WhenServed } from "./copy.tsx";
import { Iceberg } from "./iceberg.tsx";
import { Totals } from "./totals.tsx";

export function NoCommits(): ReactNode {
  return (
    <Empty icon={GitCommitHorizontal} title="No commits yet">
      Statistics and history appear once an engine has written to this table.
    </Empty>
  );
}

function Statistics(open: OpenTable): ReactNode {
  const query = useQuery(latestQuery(open.path));
  const hasFindings = Boolean(useTableHealth(open.path).data?.findings.length);
  return (
    <>
      <Loaded query={query}>
        {(latest) =>
          latest ? (
            <>
              <Totals {...open} latest={latest} />
              <div className="columns">
                <Activity {...open} />
                <Health {...open} />
              </div>
            </>
          ) : (
            <NoCommits />
          )
        }
      </Loaded>
      {/* A table has findings without a latest snapshot too, as when that snapshot's file is missing. */}
      {!query.isPending && !query.data && hasFindings && <Health {...open} />}
    </>
  );
}

/** A copy's health is its owner's concern, and is not shown to its readers. */
function CopyStatistics(open: OpenTable): ReactNode {
  return (
    <Loaded query={useQuery(latestQuery(open.path))}>
      {(latest) => (latest ? <Totals {...open} latest={latest} /> : <NoCommits />)}
    </Loaded>
  );
}

function CopyIceberg(open: OpenTable): ReactNode {
  return useCopyWait(open.path).data === null && <Iceberg {...open} />;
}

export function Overview(open: OpenTable): ReactNode {
  const { table, root } = open;
  const { schema } = table;
  const rights = useRights();
  const { needsTrust } = rights;
  // A copy has none while it is not served, and another after each change of rules.
  const location: Fact = ["Location", <code key="path">{table.path}</code>];
  const keys = (name: string, columns: string[]): Fact => [
    name,
    columns.map(visible).join(", ") || <Muted>None</Muted>,
  ];
  return (
    <>
      {hasHistory(schema) && !needsTrust && <Statistics {...open} />}
      {seesCopy(rights) && (
        <WhenServed path={open.path}>
          <CopyStatistics {...open} />
        </WhenServed>
      )}
      <div className="columns">
        <Section title="Columns">
          <Columns fields={schema.fields} primaryKeys={schema.primaryKeys} partitionKeys={schema.partitionKeys} />
        </Section>
        <div>
          <Section title="Details">
            <Facts
              of={[
                keys("Primary key", schema.primaryKeys),
                keys("Partitioned by", schema.partitionKeys),
                ...provenance(table),
                ...(seesCopy(rights) ? [] : [location]),
              ]}
            />
          </Section>
          {!needsTrust && <Iceberg {...open} />}
          {seesCopy(rights) && <CopyIceberg {...open} />}
          {!needsTrust && <Labels catalog={root.prefix} type="TABLE" names={[root.database, root.table]} />}
          <Section title="Options">
            <OptionList options={schema.options} />
          </Section>
        </div>
      </div>
    </>
  );
}
