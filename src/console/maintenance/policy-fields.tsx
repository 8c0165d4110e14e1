import type { ChangeEvent, ReactNode } from "react";
import { TASK_TEXT } from "../../client/maintenance-text.ts";
import { TASKS } from "../../expression/tasks.ts";
import type { Engine, Task } from "../../generated/types.ts";
import { Check, SelectField, SuggestField, TextField } from "../ui/fields.tsx";
import type { Draft } from "./draft.ts";
import { engineChoices, NoEngine } from "./engines.tsx";

const TIME_ZONES = [...new Set(["UTC", ...Intl.supportedValuesOf("timeZone")])];

interface FieldsProps {
  draft: Draft;
  engines: readonly Engine[];
  onChange(draft: Draft): void;
}

interface Control {
  value: string;
  required: true;
  onChange(event: ChangeEvent<{ value: string }>): void;
}

export function PolicyFields({ draft, engines, onChange }: FieldsProps): ReactNode {
  function control(name: Exclude<keyof Draft, "tasks" | "hasWindow">): Control {
    return {
      value: draft[name],
      required: true,
      onChange: ({ target }) => onChange({ ...draft, [name]: target.value }),
    };
  }
  function toggle(task: Task, on: boolean): void {
    onChange({ ...draft, tasks: TASKS.filter((each) => (each === task ? on : draft.tasks.includes(each))) });
  }
  return (
    <>
      <fieldset>
        <legend>Tasks, at least one</legend>
        <div className="pair tasks">
          {TASKS.map((task) => (
            <div key={task}>
              <Check
                label={TASK_TEXT[task].label}
                checked={draft.tasks.includes(task)}
                onChange={({ target }) => toggle(task, target.checked)}
              />
              <small>{TASK_TEXT[task].does}</small>
            </div>
          ))}
        </div>
      </fieldset>
      {engines.length === 0 && <NoEngine />}
      <div className="trio">
        {engines.length > 0 && <SelectField label="Engine" choices={engineChoices(engines)} {...control("engine")} />}
        <TextField label="Jobs at once" type="number" min={1} max={100} {...control("maxJobs")} />
        <TextField label="Orphan age in days" type="number" min={2} max={3_650} {...control("orphanDays")} />
      </div>
      <Check
        label="Start jobs only at certain times of day"
        checked={draft.hasWindow}
        onChange={({ target }) => onChange({ ...draft, hasWindow: target.checked })}
      />
      {draft.hasWindow && (
        <div className="trio">
          <TextField label="From" type="time" {...control("start")} />
          <TextField label="Until" type="time" {...control("end")} />
          <SuggestField label="Time zone" suggestions={TIME_ZONES} {...control("timeZone")} />
        </div>
      )}
    </>
  );
}
