import { TASKS } from "../../expression/tasks.ts";
import type { MaintenancePolicy, MaintenanceSettings, Task } from "../../generated/types.ts";

/** A policy as its form holds it. */
export interface Draft {
  readonly tasks: readonly Task[];
  readonly engine: string;
  readonly hasWindow: boolean;
  readonly start: string;
  readonly end: string;
  readonly timeZone: string;
  readonly maxJobs: string;
  readonly orphanDays: string;
}

/** Starts from the policy that applies, if one does. */
export function draftOf(policy: MaintenancePolicy | undefined, firstEngine: string, viewerZone: string): Draft {
  const window = policy?.window;
  return {
    tasks: policy?.tasks.length ? policy.tasks : TASKS,
    engine: policy?.engine ?? firstEngine,
    hasWindow: window !== undefined,
    start: window?.start ?? "01:00",
    end: window?.end ?? "05:00",
    timeZone: window ? (window.timeZone ?? "UTC") : viewerZone,
    maxJobs: String(policy?.maxJobs ?? 2),
    orphanDays: String(policy?.orphanDays ?? 3),
  };
}

export function settingsOf(draft: Draft): MaintenanceSettings {
  const { tasks, engine, hasWindow, start, end, timeZone, maxJobs, orphanDays } = draft;
  return {
    tasks: [...tasks],
    engine: engine || undefined,
    window: hasWindow ? { start, end, timeZone } : undefined,
    maxJobs: Number(maxJobs),
    orphanDays: Number(orphanDays),
  };
}

export function settingsIn({ tasks, engine, window, maxJobs, orphanDays }: MaintenancePolicy): MaintenanceSettings {
  return { tasks, engine, window, maxJobs, orphanDays };
}

/** It names no engine, since an engine that a policy names cannot be removed. */
export function turnedOff(policy: MaintenancePolicy): MaintenanceSettings {
  return { ...settingsIn(policy), tasks: [], engine: undefined };
}
