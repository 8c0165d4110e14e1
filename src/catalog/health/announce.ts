import type { HealthFinding, HealthFindingKind } from "../../generated/types.ts";
import type { FeedEvent } from "../core/publish.ts";
import type { Result } from "./result.ts";

/** The findings that events have told of, and that none has cleared. */
export type Announced = readonly Pick<HealthFinding, "kind" | "severity">[];

/**
 * An event tells of a kind of finding when it appears or changes its severity, and when it goes. A check that could not
 * see the whole table clears nothing.
 */
export function announce(
  before: Announced,
  { findings, commitTimes }: Result,
  branch: string,
): { announced: Announced; events: FeedEvent[] } {
  const worst = new Map<HealthFindingKind, HealthFinding>();
  for (const finding of findings)
    if (finding.kind !== "notChecked" && !worst.has(finding.kind)) worst.set(finding.kind, finding);
  const found = [...worst.values()].filter(
    ({ kind, severity }) => !before.some((told) => told.kind === kind && told.severity === severity),
  );
  const absent = before.filter(({ kind }) => !worst.has(kind));
  const [cleared, kept] = commitTimes ? [absent, []] : [[], absent];
  return {
    announced: [...worst.values(), ...kept].map(({ kind, severity }) => ({ kind, severity })),
    events: [
      ...cleared.map(({ kind }): FeedEvent => ({ type: "health.cleared", data: { branch, findingKind: kind } })),
      ...found.map(
        (finding): FeedEvent => ({ type: "health.found", data: { branch, findingKind: finding.kind, finding } }),
      ),
    ],
  };
}
