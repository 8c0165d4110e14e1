import { type ReactNode, useState } from "react";
import { TASK_TEXT } from "../../client/maintenance-text.ts";
import { TASKS } from "../../expression/tasks.ts";
import type { Engine, HealthFinding, Task } from "../../generated/types.ts";
import { api, useCall } from "../data/api.ts";
import { mayRunJobs, useRightsOn } from "../data/rights.ts";
import { type BranchName, onBranch } from "../data/table.ts";
import { ActionDialog } from "../ui/action.tsx";
import { Code } from "../ui/code.tsx";
import { SelectField } from "../ui/fields.tsx";
import { Loaded, Notice } from "../ui/states.tsx";
import { engineChoices, NoEngine, useEngines } from "./engines.tsx";
import { JobProgress } from "./job.tsx";
import { inputOf, type Place, whereText } from "./place.ts";

/** Without a task, the viewer chooses one. */
export type RunRequest = BranchName & Pick<HealthFinding, "task" | "sql">;

function EngineField({ place, engines }: { place: Place; engines: readonly Engine[] }): ReactNode {
  return (
    <Loaded query={useCall("getMaintenancePolicy", inputOf(place))}>
      {({ policy }) => (
        <SelectField label="Engine" name="engine" choices={engineChoices(engines)} defaultValue={policy?.engine} />
      )}
    </Loaded>
  );
}

interface RunProps {
  catalog: string;
  request: RunRequest;
  close(): void;
}

/** Asks before it starts a job, and then follows it. A viewer who cannot start one is told why. */
export function RunDialog({ catalog, request, close }: RunProps): ReactNode {
  const { database, table, branch, sql } = request;
  const [task, setTask] = useState<Task>(request.task ?? "compact");
  const rights = useRightsOn(catalog, { type: "TABLE", database, table });
  const engines = useEngines();
  const mayRun = rights.data && mayRunJobs(rights.data);
  const canRun = mayRun && engines.data && engines.data.length > 0;
  const path = { catalog, ...onBranch({ prefix: catalog, database, table }, branch) };
  return (
    <ActionDialog
      label="Run now"
      title={`${TASK_TEXT[task].label} on ${whereText(request)}`}
      about={TASK_TEXT[task].does}
      wide
      blocked={!canRun}
      run={(form) => api.call("startJob", { path, body: { task, engine: form.optional("engine") } })}
      reveal={(job) => <JobProgress catalog={catalog} job={job} />}
      close={close}
    >
      {!request.task && (
        <SelectField
          label="Task"
          choices={TASKS.map((each) => [each, TASK_TEXT[each].label])}
          value={task}
          onChange={({ target }) => setTask(TASKS[target.selectedIndex] ?? task)}
        />
      )}
      <Loaded query={rights}>
        {() =>
          mayRun ? (
            <Loaded query={engines}>
              {(all) =>
                all.length === 0 ? (
                  <NoEngine />
                ) : (
                  all.length > 1 && <EngineField place={{ catalog, database, table }} engines={all} />
                )
              }
            </Loaded>
          ) : (
            <Notice>Running a job needs UPDATE on this table, which you lack.</Notice>
          )
        }
      </Loaded>
      {sql && mayRun && engines.data?.length === 0 && (
        <>
          <p>Or run this yourself, with {catalog} as the current catalog:</p>
          <Code variants={{ Flink: sql.flink, Spark: sql.spark }} />
        </>
      )}
    </ActionDialog>
  );
}
