import { CalendarClock } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { scopeText, windowText } from "../../client/maintenance-text.ts";
import { count, counted, timestamp } from "../../expression/quantities.ts";
import { visible } from "../../expression/visible.ts";
import type { MaintenancePolicy } from "../../generated/types.ts";
import { api, useCall } from "../data/api.ts";
import { Action } from "../ui/action.tsx";
import { Section } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { type Fact, Facts } from "../ui/values.tsx";
import { turnedOff } from "./draft.ts";
import { NoEngine, useEngines } from "./engines.tsx";
import { inputOf, maintenanceLink, type Place } from "./place.ts";
import { TaskList } from "./policies.tsx";
import { PolicyDialog } from "./policy-form.tsx";
import { RemovePolicyDialog } from "./remove-policy.tsx";

function factsOf(policy: MaintenancePolicy): Fact[] {
  const { tasks, engine, window, maxJobs, orphanDays, updatedAt, updatedBy } = policy;
  const facts: Fact[] = [["Tasks", <TaskList key="tasks" tasks={tasks} />]];
  if (tasks.length > 0) {
    facts.push(
      ["Engine", engine ?? "The only one"],
      ["Jobs start", windowText(window)],
      ["Jobs at once", count(maxJobs)],
    );
  }
  if (tasks.includes("removeOrphans")) facts.push(["Orphan age", counted(orphanDays, "day")]);
  return [...facts, ["Changed", `${timestamp(updatedAt)} by ${visible(updatedBy)}`]];
}

export function Policy({ place }: { place: Place }): ReactNode {
  const query = useCall("getMaintenancePolicy", inputOf(place));
  const engines = useEngines().data;
  const mayChange = query.data?.mayChange;
  const [dialog, setDialog] = useState<"form" | "remove">();
  const close = (): void => setDialog(undefined);
  const policy = query.data?.policy;
  const isOn = Boolean(policy?.tasks.length);
  const isOwn = policy && policy.database === place.database && policy.table === place.table;
  const source = policy && (
    <>
      {isOwn ? "Set on " : "Inherited from "}
      {isOwn ? (
        scopeText(policy)
      ) : (
        <Link to={maintenanceLink({ catalog: place.catalog, ...policy })}>{scopeText(policy)}</Link>
      )}
      .
    </>
  );
  const actions = mayChange && (
    <>
      {isOwn && (
        <button type="button" className="destructive" onClick={() => setDialog("remove")}>
          Remove
        </button>
      )}
      {policy && isOn && (
        <Action
          label="Turn off"
          title={`Turn off maintenance of ${scopeText(place)}?`}
          about="No job will start by itself here, other than under a nearer policy. Its queued jobs are cancelled, and running ones go on."
          done="Maintenance turned off"
          run={() => api.call("setMaintenancePolicy", { ...inputOf(place), body: turnedOff(policy) })}
        />
      )}
      <button
        type="button"
        className={isOn ? undefined : "primary"}
        disabled={!engines}
        onClick={() => setDialog("form")}
      >
        {isOn ? "Change" : "Set up"}
      </button>
    </>
  );
  return (
    <Section title="Policy" about={source} actions={actions}>
      {engines?.length === 0 && <NoEngine />}
      <Loaded query={query}>
        {() =>
          policy ? (
            <Facts of={factsOf(policy)} />
          ) : (
            <Empty icon={CalendarClock} title="No policy applies here">
              A policy has an engine compact, expire and clean up tables as they need it.
              {!mayChange &&
                ` Setting one needs UPDATE and ALTER on ${place.table === undefined ? "everything in " : ""}${scopeText(place)}.`}
            </Empty>
          )
        }
      </Loaded>
      {dialog === "form" && engines && <PolicyDialog place={place} policy={policy} engines={engines} close={close} />}
      {dialog === "remove" && <RemovePolicyDialog place={place} close={close} />}
    </Section>
  );
}
