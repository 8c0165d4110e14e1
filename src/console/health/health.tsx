import { CircleCheck, CircleHelp } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { TableHealth } from "../../generated/types.ts";
import { mayRunJobs, useRights } from "../data/rights.ts";
import type { OpenTable } from "../data/table.ts";
import { useTableHealth } from "../data/table-queries.ts";
import { RunDialog, type RunRequest } from "../maintenance/run-now.tsx";
import { Section } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { HealthBadge } from "./badge.tsx";
import { Findings } from "./findings.tsx";

function NoFindings({ status }: Pick<TableHealth, "status">): ReactNode {
  return status === "healthy" ? (
    <Empty icon={CircleCheck} title="Nothing needs attention">
      Every partition and consumer was checked.
    </Empty>
  ) : (
    <Empty icon={CircleHelp} title="Its health is not known" />
  );
}

export function Health({ path }: OpenTable): ReactNode {
  const query = useTableHealth(path);
  const mayRun = mayRunJobs(useRights());
  // Kept here, since a finding goes once its job has mended it.
  const [request, setRequest] = useState<RunRequest>();
  return (
    <Section title="Health" actions={query.data && <HealthBadge status={query.data.status} />}>
      <Loaded query={query}>
        {(health) =>
          health.findings.length > 0 ? (
            <Findings of={health} onRun={mayRun ? setRequest : undefined} />
          ) : (
            <NoFindings status={health.status} />
          )
        }
      </Loaded>
      {request && <RunDialog catalog={path.prefix} request={request} close={() => setRequest(undefined)} />}
    </Section>
  );
}
