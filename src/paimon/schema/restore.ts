import { decidesHowFilesAreRead } from "./option-changes.ts";
import type { StoredSchema } from "./table-schema.ts";

/** Such as `fields.total.aggregate-function`, `sequence.field` and `clustering.columns`. */
const NAMES_COLUMNS = /^(fields|file-index)\.|[.-]fields?$|\.(by-)?columns$|^sequence\.field\./;

const goesWithColumns = (key: string): boolean => NAMES_COLUMNS.test(key) || decidesHowFilesAreRead(key);

/**
 * The schema that follows `current` and has the columns of `earlier` again. They keep their field ids, by which readers
 * find their values in the data files. Other options stay: an old retention could delete what the present one keeps.
 */
export function restoredSchema(current: StoredSchema, earlier: StoredSchema, now: number): StoredSchema {
  return {
    ...current,
    id: current.id + 1,
    fields: earlier.fields,
    highestFieldId: Math.max(current.highestFieldId, earlier.highestFieldId),
    primaryKeys: earlier.primaryKeys,
    options: Object.fromEntries([
      ...Object.entries(current.options).filter(([key]) => !goesWithColumns(key)),
      ...Object.entries(earlier.options).filter(([key]) => goesWithColumns(key)),
    ]),
    timeMillis: now,
  };
}
