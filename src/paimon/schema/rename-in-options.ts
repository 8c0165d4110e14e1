import { isBlank, split } from "../types/java-text.ts";
import { MAP_SETTINGS } from "./directives.ts";
import type { Options } from "./options.ts";

/** Options whose value lists columns. */
const COLUMN_LISTS = ["bucket-key", "sequence.field"];
/** `fields.COLUMN.SETTING` */
const COLUMN_SETTINGS = ["aggregate-function", "ignore-retract", "distinct", "list-agg-delimiter", ...MAP_SETTINGS];
/** `fields.COLUMNS.SETTING` = `COLUMNS` */
const GROUP_SETTINGS = ["sequence-group", "nested-key"];
const PREFIX = "fields.";

/** Makes the options that Java keeps in step with a rename follow it. Validation refuses a rename that strands another. */
export function renameInOptions(options: Options, renames: ReadonlyMap<string, string>): Record<string, string> {
  const rename = (name: string): string => renames.get(name) ?? name;
  const renameList = (names: string): string => (isBlank(names) ? names : split(names, ",").map(rename).join(","));

  const follow = (key: string, value: string): [string, string] => {
    if (COLUMN_LISTS.includes(key)) return [key, renameList(value)];
    const setting = [...COLUMN_SETTINGS, ...GROUP_SETTINGS].find(
      (known) => key.startsWith(PREFIX) && key.endsWith(`.${known}`),
    );
    if (setting === undefined) return [key, value];
    const columns = key.slice(PREFIX.length, -setting.length - 1);
    if (COLUMN_SETTINGS.includes(setting)) return [`${PREFIX}${rename(columns)}.${setting}`, value];
    // The value of nested-key names fields inside the column, which a top-level rename does not touch.
    return [`${PREFIX}${renameList(columns)}.${setting}`, setting === "nested-key" ? value : renameList(value)];
  };
  return Object.fromEntries(Object.entries(options).map(([key, value]) => follow(key, value)));
}
