import type { SchemaChange } from "../../generated/types.ts";
import { CatalogError, invalid } from "../errors.ts";
import type { Work } from "../slices.ts";
import { parsingFields } from "../types/parse-type.ts";
import { ColumnsDraft } from "./column-changes.ts";
import { normalizeKeys } from "./normalize-keys.ts";
import { checkOptionChange, restates } from "./option-changes.ts";
import { OptionsDraft } from "./options-draft.ts";
import { renameInOptions } from "./rename-in-options.ts";
import { hasSuppliedBucketKey, isSingleBucketAppend, withBucketKey } from "./single-bucket.ts";
import { tableKind } from "./table-kind.ts";
import { costOfPass, SCHEMA_VERSION, type StoredSchema, type TableDefinition } from "./table-schema.ts";
import { validatingDefinition } from "./validate.ts";

export interface AlterEnvironment {
  readonly now: number;
  /** Whether the branch being altered has any. */
  readonly hasSnapshots: boolean;
  readonly branches: readonly string[];
  /** The branch's schemas so far. Needed only where `isSingleBucketAppend` holds. */
  readonly history?: readonly TableDefinition[];
}

const CHANGE_COST = 3;
const OBJECT_TABLE_ACTIONS: readonly SchemaChange["action"][] = ["setOption", "removeOption", "updateComment"];

/** Applies the changes in order, all or none, and gives the one schema that follows `current`, which is left as it is. */
export function* alterSchema(
  current: StoredSchema,
  changes: readonly SchemaChange[],
  env: AlterEnvironment,
): Work<StoredSchema> {
  if (
    tableKind(current.options) === "object-table" &&
    changes.some(({ action }) => !OBJECT_TABLE_ACTIONS.includes(action))
  ) {
    throw new CatalogError(
      "unsupported",
      "The columns of an object table are fixed. Only its options and comment can change.",
    );
  }
  const cost = costOfPass(current);
  yield cost;
  const options = new OptionsDraft(current.options);
  const columns = new ColumnsDraft(current, options);
  let { comment, primaryKeys } = current;
  const { history = [] } = env;
  const suppliedKey = hasSuppliedBucketKey(history) ? current.options["bucket-key"] : undefined;

  yield cost;
  for (const change of changes) {
    yield CHANGE_COST;
    switch (change.action) {
      case "setOption": {
        if (change.value == null) throw invalid(`The option '${change.key}' needs a value. To clear it, remove it.`);
        const value = String(change.value);
        if (restates(current, change.key, value)) break;
        if (value !== current.options[change.key] && !(suppliedKey && change.key === "bucket-key"))
          checkOptionChange(current.options, change.key, value, env.hasSnapshots);
        options.set(change.key, value);
        break;
      }
      case "removeOption":
        checkOptionChange(current.options, change.key, undefined, env.hasSnapshots);
        options.delete(change.key);
        break;
      case "updateComment":
        comment = change.comment ?? undefined;
        break;
      case "dropPrimaryKey":
        if (env.hasSnapshots) throw new CatalogError("unsupported", "Cannot drop primary keys on a non-empty table.");
        primaryKeys = [];
        break;
      default:
        columns.apply(change);
    }
  }

  const { fields, highestFieldId, renames } = yield* columns.finish();
  yield cost;
  const finished = yield* options.finish();
  const renamed = changes.some(({ action }) => action === "renameColumn");
  let definition = normalizeKeys({
    // Parsing the result refuses blank names, and holds it to the limits on depth and column count.
    fields: yield* parsingFields(fields),
    partitionKeys: current.partitionKeys,
    primaryKeys: primaryKeys.map((name) => renames.get(name) ?? name),
    options: renamed ? renameInOptions(finished, renames) : finished,
    ...(comment !== undefined && { comment }),
  });
  // A key that the server supplied must not stop its column from being dropped or renamed.
  const isKeyGone = suppliedKey !== undefined && !fields.some(({ name }) => name === suppliedKey);
  const setsKey = changes.some((change) => change.action === "setOption" && change.key === "bucket-key");
  if (isKeyGone && !setsKey && isSingleBucketAppend(definition)) definition = withBucketKey(definition, history);
  yield* validatingDefinition(definition, ["main", ...env.branches]);
  return { version: SCHEMA_VERSION, id: current.id + 1, ...definition, highestFieldId, timeMillis: env.now };
}
