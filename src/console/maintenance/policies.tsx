import { CalendarClock } from "lucide-react";
import type { ReactNode } from "react";
import { scopeText, TASK_TEXT, windowText } from "../../client/maintenance-text.ts";
import type { Task } from "../../generated/types.ts";
import { api, usePages } from "../data/api.ts";
import { PagedTable } from "../ui/data-table.tsx";
import { Section } from "../ui/page.tsx";
import { Badge, NameLink } from "../ui/values.tsx";
import { maintenanceLink } from "./place.ts";

export function TaskList({ tasks }: { tasks: readonly Task[] }): ReactNode {
  return tasks.length > 0 ? tasks.map((task) => TASK_TEXT[task].label).join(", ") : <Badge>turned off</Badge>;
}

/** The policies of a catalog's databases and tables, if it has any. */
export function NearerPolicies({ catalog }: { catalog: string }): ReactNode {
  const pages = usePages(
    ["maintenancePolicies", catalog],
    (query) => api.call("listMaintenancePolicies", { path: { catalog }, query }),
    (reply) => reply.policies.filter(({ database }) => database !== undefined),
  );
  if (pages.isPending || (pages.data?.length === 0 && !pages.hasNextPage)) return null;
  return (
    <Section title="Nearer policies" about="A table follows the nearest policy, whole.">
      <PagedTable
        label="Nearer policies"
        pages={pages}
        keyOf={({ database, table }) => JSON.stringify([database, table])}
        columns={[
          {
            head: "Set on",
            cell: (policy) => (
              <NameLink icon={CalendarClock} to={maintenanceLink({ catalog, ...policy })}>
                {scopeText(policy)}
              </NameLink>
            ),
          },
          { head: "Tasks", cell: ({ tasks }) => <TaskList tasks={tasks} /> },
          { head: "Engine", cell: ({ engine }) => engine },
          { head: "Jobs start", kind: "tight", cell: ({ tasks, window }) => tasks.length > 0 && windowText(window) },
        ]}
      />
    </Section>
  );
}
