import { valueText } from "../expression/partition-names.ts";
import { counted, type Int64 } from "../expression/quantities.ts";
import { visible, withEscapes } from "../expression/visible.ts";
import type { CatalogEvent, DefinitionChange, EventData, EventPartition, EventType } from "../generated/types.ts";
import { TASK_TEXT } from "./maintenance-text.ts";
import { qualified } from "./names.ts";
import { withVisibleNames } from "./schema-text.ts";

// How the command line and the console say what an event was. The object's name is shown beside it.

const NAMED_AT_MOST = 3;

type Part = string | false | undefined;

function words(...parts: Part[]): string {
  return parts.filter(Boolean).join(" ");
}

/** @param total How many there were before the event cut the list short. */
function someOf(items: readonly string[], total = items.length, separator = ", "): string {
  const named = items.slice(0, NAMED_AT_MOST);
  return named.join(separator) + (total > named.length ? ` and ${total - named.length} more` : "");
}

function partitionText({ values }: EventPartition): string {
  return Object.entries(values)
    .map(([key, value]) => `${visible(key)}=${valueText(value)}`)
    .join("/");
}

function partitionsText({ partitions = [], partitionCount }: EventData): string {
  return someOf(partitions.map(partitionText), partitionCount);
}

function recordsText(change: Int64): string {
  if (change < 0) return `-${counted(-change, "record")}`;
  return change > 0 ? `+${counted(change, "record")}` : "no change in records";
}

function commitText(data: EventData): string {
  const { snapshotId, formerSnapshotId, commitKind, recordChange } = data;
  const first = formerSnapshotId === undefined ? snapshotId : BigInt(formerSnapshotId) + 1n;
  const which = String(first) === String(snapshotId) ? `snapshot ${snapshotId}` : `snapshots ${first} to ${snapshotId}`;
  const parts = [`Committed ${which}`, commitKind, recordChange !== undefined && recordsText(recordChange)];
  const partitions = partitionsText(data);
  return words(parts.filter(Boolean).join(", "), partitions && `in ${partitions}`);
}

function setTo(what: string, { from, to }: DefinitionChange): string {
  return to === undefined ? `removed ${what}` : words(`set ${what} to ${to}`, from !== undefined && `(was ${from})`);
}

const CHANGE_TEXT: Record<DefinitionChange["kind"], (change: DefinitionChange) => string> = {
  columnAdded: ({ column, to }) => words("added column", column, to),
  columnDropped: ({ column }) => `dropped column ${column}`,
  columnRenamed: ({ from, column }) => `renamed column ${from} to ${column}`,
  columnRetyped: ({ column, from, to }) => `changed column ${column} from ${from} to ${to}`,
  columnCommentChanged: ({ column, to }) => `${to === undefined ? "removed" : "changed"} the comment of ${column}`,
  columnDefaultChanged: (change) => setTo(`the default of ${change.column}`, change),
  columnsReordered: () => "reordered the columns",
  primaryKeyChanged: (change) => setTo("the primary key", change),
  partitionKeysChanged: (change) => setTo("the partition keys", change),
  commentChanged: ({ to }) => `${to === undefined ? "removed" : "changed"} the comment`,
  // An option that holds a secret comes without its value.
  optionSet: (change) => (change.to === undefined ? `set ${change.option}` : setTo(`${change.option}`, change)),
  optionRemoved: ({ option }) => `removed ${option}`,
  definitionChanged: () => "changed the definition",
};

function alterText({ changes = [], changeCount, withheld }: EventData): string {
  const said = changes.map((change) => CHANGE_TEXT[change.kind](withVisibleNames(change)));
  if (withheld) return "Altered. A rule on this table hides the details from you";
  return said.length > 0 ? `Altered: ${someOf(said, changeCount, "; ")}` : "Altered";
}

function renameText({ to }: EventData): string {
  return to ? `Renamed to ${qualified(visible(to.database), visible(to.object))}` : "Renamed";
}

function headText(id: Int64 | undefined): string {
  return Number(id) > 0 ? `snapshot ${id}` : "no snapshot";
}

function labelText(verb: string): (data: EventData) => string {
  return ({ label, column }) => words(`${verb} label ${label}`, column !== undefined && `of column ${column}`);
}

function jobText(outcome: string): (data: EventData) => string {
  return ({ task, attempt = 1, summary, cause }) => {
    const what = words(task ? TASK_TEXT[task].label : "Job", outcome, attempt > 1 && `(attempt ${attempt})`);
    return summary || cause ? words(`${what}.`, summary, cause) : what;
  };
}

const EVENT_TEXT: Record<EventType, (data: EventData) => string> = {
  "database.created": () => "Created the database",
  "database.altered": alterText,
  "database.dropped": () => "Dropped the database",
  "database.restored": () => "Restored the database",
  "table.created": () => "Created the table",
  "table.altered": alterText,
  "table.renamed": renameText,
  "table.dropped": () => "Dropped the table",
  "table.restored": () => "Restored the table",
  "table.committed": commitText,
  "table.rolledBack": (data) => `Rolled back from ${headText(data.formerSnapshotId)} to ${headText(data.snapshotId)}`,
  "table.fastForwarded": (data) => `Fast-forwarded to ${headText(data.snapshotId)} of branch ${data.fromBranch}`,
  "branch.created": ({ branch }) => `Created branch ${branch}`,
  "branch.renamed": ({ branch, toBranch }) => `Renamed branch ${branch} to ${toBranch}`,
  "branch.dropped": ({ branch }) => `Dropped branch ${branch}`,
  "tag.created": ({ tag, snapshotId }) =>
    words("Created tag", tag, snapshotId !== undefined && `on snapshot ${snapshotId}`),
  "tag.deleted": ({ tag }) => `Deleted tag ${tag}`,
  "partition.added": (data) => `Added ${partitionsText(data)}`,
  "partition.dropped": (data) => `Dropped ${partitionsText(data)}`,
  "partition.done": ({ partition }) => words("Marked", partition && partitionText(partition), "done"),
  "view.created": () => "Created the view",
  "view.altered": alterText,
  "view.renamed": renameText,
  "view.dropped": () => "Dropped the view",
  "view.restored": () => "Restored the view",
  "function.created": () => "Created the function",
  "function.altered": alterText,
  "function.renamed": renameText,
  "function.dropped": () => "Dropped the function",
  "function.restored": () => "Restored the function",
  "label.set": labelText("Set"),
  "label.removed": labelText("Removed"),
  "health.found": ({ finding }) =>
    finding ? `${finding.title} (${finding.severity}). ${finding.detail}` : "A finding",
  "health.cleared": ({ findingKind = "" }) =>
    `Cleared the finding: ${findingKind.replaceAll(/[A-Z]/g, " $&").toLowerCase()}`,
  "job.started": jobText("started"),
  "job.succeeded": jobText("succeeded"),
  "job.failed": jobText("failed"),
  "job.cancelled": jobText("was cancelled"),
  "webhook.test": () => "A test of the webhook",
};

/** What a filter can name: each group, such as `job.*`, followed by its types. */
export const TYPE_FILTERS: readonly string[] = [
  ...new Set(
    Object.keys(EVENT_TEXT)
      .filter((type) => type !== "webhook.test")
      .flatMap((type) => [type.replace(/\..*/, ".*"), type]),
  ),
];

const NAMES = ["branch", "fromBranch", "toBranch", "tag", "label", "column"] as const;

/** One sentence, such as `Committed snapshot 7, APPEND, +120 records in day=2026-03-02`. */
export function eventText({ type, data: given }: Pick<CatalogEvent, "type" | "data">): string {
  const data = { ...given };
  for (const key of NAMES) data[key] &&= visible(data[key]);
  const { branch = "main", fromStorage } = data;
  // A newer server may have more types.
  const text = type in EVENT_TEXT ? EVENT_TEXT[type](data) : type;
  const isOnBranch = branch !== "main" && !type.startsWith("branch.");
  return withEscapes(words(isOnBranch && `On branch ${branch}:`, text, fromStorage && "(found on storage)"));
}

/** The database, table, view or function, quoted where `subject` would be ambiguous. */
export function subjectText({ data: { database, name } }: Pick<CatalogEvent, "data">): string {
  return qualified(...[database, name].filter((part) => part !== undefined).map(visible));
}
