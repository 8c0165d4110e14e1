import type { Probe } from "./probe.ts";

/** A check is required only if a released client depends on it and has no way around a server that lacks it. */
export type Level = "required" | "optional";

export interface Check {
  /** `FAMILY.NAME`. Reports and filters outlive a release, so an id never changes. */
  readonly id: string;
  readonly level: Level;
  /** What the server must do. */
  readonly title: string;
  /** The client behaviour that depends on it. */
  readonly reason: string;
  readonly run: (probe: Probe) => Promise<unknown>;
}

function checkAt(level: Level): (id: string, title: string, reason: string, run: Check["run"]) => Check {
  return (id, title, reason, run) => ({ id, level, title, reason, run });
}

export const required = checkAt("required");
export const optional = checkAt("optional");

export function familyOf({ id }: Pick<Check, "id">): string {
  return id.slice(0, id.indexOf("."));
}
