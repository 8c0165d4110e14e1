import type { EventType } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";

/** Whether a caller who is narrowed on a table gets the event, without its details. The others tell of its rows. */
const OPEN_TO_NARROWED = {
  "database.created": true,
  "database.altered": true,
  "database.dropped": true,
  "database.restored": true,
  "table.created": true,
  "table.altered": true,
  "table.renamed": true,
  "table.dropped": true,
  "table.restored": true,
  "table.committed": false,
  "table.rolledBack": false,
  "table.fastForwarded": false,
  "branch.created": false,
  "branch.renamed": false,
  "branch.dropped": false,
  "tag.created": false,
  "tag.deleted": false,
  "partition.added": false,
  "partition.dropped": false,
  "partition.done": false,
  "view.created": true,
  "view.altered": true,
  "view.renamed": true,
  "view.dropped": true,
  "view.restored": true,
  "function.created": true,
  "function.altered": true,
  "function.renamed": true,
  "function.dropped": true,
  "function.restored": true,
  "label.set": false,
  "label.removed": false,
  "health.found": false,
  "health.cleared": false,
  "job.started": false,
  "job.succeeded": false,
  "job.failed": false,
  "job.cancelled": false,
} satisfies Record<Exclude<EventType, "webhook.test">, boolean>;

const TYPES = Object.keys(OPEN_TO_NARROWED);

export const TYPES_FOR_NARROWED = Object.entries(OPEN_TO_NARROWED).flatMap(([type, isOpen]) => (isOpen ? [type] : []));

const groupOf = (type: string): string => type.replace(/\..*/s, ".*");

/** The types that these stand for, each of which is a type or a group such as `job.*`. */
export function typesMatching(patterns: readonly string[]): string[] {
  return patterns.flatMap((pattern) => {
    const matching = TYPES.filter((type) => [type, groupOf(type), "*"].includes(pattern));
    if (matching.length > 0) return matching;
    const inGroup = TYPES.filter((type) => groupOf(type) === groupOf(`${pattern}.`));
    const choices = inGroup.length > 0 ? [...inGroup, groupOf(`${pattern}.`)] : [...new Set(TYPES.map(groupOf))];
    throw invalid(`The event type ${quote(pattern)} is unknown. Choose from ${choices.join(", ")}.`);
  });
}
