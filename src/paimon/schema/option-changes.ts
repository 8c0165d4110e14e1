import { CatalogError } from "../errors.ts";
import { isTrue, nameList, type Options } from "./options.ts";
import type { StoredSchema } from "./table-schema.ts";

/** Options that decide how the files already written are to be read. */
const FIXED_ONCE_WRITTEN = new Set([
  "aggregation.remove-record-on-delete",
  "blob-descriptor-field",
  "blob-field",
  "blob-view-field",
  "bucket-function.type",
  "bucket-key",
  "data-evolution.enabled",
  "data-file.path-directory",
  "dynamic-bucket.initial-buckets",
  "force-lookup",
  "index-file-in-data-file-dir",
  "merge-engine",
  "partial-update.remove-record-on-delete",
  "partial-update.remove-record-on-sequence-group",
  "partition",
  "pk-clustering-override",
  "primary-key",
  "primary-key.nullable",
  "row-tracking.enabled",
  "rowkind.field",
  "sequence.snapshot-ordering",
  "video-frame-field",
]);

/** Why a table with snapshots refuses the new value, which is undefined when the option is removed. */
type Guard = (options: Options, key: string, value: string | undefined) => string | false;

const staysOn: Guard = (options, key, value) =>
  isTrue(options, key) &&
  value?.toLowerCase() !== "true" &&
  `Cannot change ${key} from true to false once the table has data.`;

const GUARDS = new Map<string, Guard>([
  ["ignore-delete", staysOn],
  ["ignore-update-before", staysOn],
  ["data-evolution.nested-field.enabled", staysOn],
  [
    "bucket",
    (options, _key, value) => {
      if (value === undefined) return "Cannot reset bucket once the table has data. Set another number instead.";
      if (Number(options.bucket ?? -1) === -1) return "Cannot change bucket when it is -1 and the table has data.";
      return Number(value) === -1 && "Cannot change bucket to -1 once the table has data.";
    },
  ],
  [
    "deletion-vectors.enabled",
    (options, key, value) =>
      isTrue(options, key) !== (value?.toLowerCase() === "true") &&
      !isTrue(options, "deletion-vectors.modifiable") &&
      "Cannot change deletion vectors mode once the table has data, since rows could appear twice. Run a full compaction, then set 'deletion-vectors.modifiable' = 'true'.",
  ],
  [
    "clustering.columns",
    (options) =>
      "pk-clustering-override" in options &&
      "Cannot change clustering.columns with pk-clustering-override once the table has data.",
  ],
]);

export function decidesHowFilesAreRead(key: string): boolean {
  return FIXED_ONCE_WRITTEN.has(key) || GUARDS.has(key);
}

/** Whether an option that is never stored as given merely repeats what the table has. Engines resend these. */
export function restates(current: StoredSchema, key: string, value: string): boolean {
  if (key === "type") return value.toLowerCase() === (current.options.type ?? "table").toLowerCase();
  const keys = key === "primary-key" ? current.primaryKeys : key === "partition" ? current.partitionKeys : undefined;
  if (keys === undefined) return false;
  const names = nameList(value);
  return names.length === keys.length && names.every((name, at) => name === keys[at]);
}

function refusal(options: Options, key: string, value: string | undefined, hasSnapshots: boolean): string | false {
  if (key === "type") return "Change 'type' is not supported yet. Create a new table of that type.";
  if (key === "path") return "Change path is not supported yet. A table stays at its location.";
  if (!hasSnapshots) return false;
  if (FIXED_ONCE_WRITTEN.has(key))
    return `Change '${key}' is not supported yet once the table has data. Copy the data to a new table.`;
  return GUARDS.get(key)?.(options, key, value) ?? false;
}

/** @param value Undefined when the option is removed. */
export function checkOptionChange(
  options: Options,
  key: string,
  value: string | undefined,
  hasSnapshots: boolean,
): void {
  const message = refusal(options, key, value, hasSnapshots);
  if (message) throw new CatalogError("unsupported", message);
}
