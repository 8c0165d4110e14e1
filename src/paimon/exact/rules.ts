import { quote } from "../json-object.ts";
import { isTrue, optionValue } from "../schema/options.ts";
import type { StoredSchema } from "../schema/table-schema.ts";
import { rootOf, type TypeRoot } from "../types/column-type.ts";
import { type Census, groupsOf } from "./census.ts";
import { partsOf } from "./columns.ts";
import { Inexact, REWRITE } from "./inexact.ts";
import { isScanned } from "./merging.ts";
import { outsideFiles, tablePaths } from "./paths.ts";
import { checkTypeChanges } from "./type-changes.ts";

export const COPY_ROWS = "Copy the other columns into a table of their own.";

const SWITCHES = {
  "data-evolution.enabled": "spreads a row over several files",
  "chain-table.enabled": "takes rows from several branches",
};

/** Stored with a table, each has Paimon read something else than the files of the newest snapshot. */
const SCAN_OPTIONS = [
  ...["scan.fallback-branch", "scan.primary-branch", "scan.bucket", "scan.snapshot-id", "scan.tag-name"],
  ...["scan.version", "scan.watermark", "scan.timestamp", "scan.timestamp-millis", "scan.creation-time-millis"],
  ...["scan.file-creation-time-millis", "incremental-between", "incremental-between-timestamp"],
  "incremental-to-auto-tag",
];
const PLAIN_SCANS = { "scan.mode": ["default", "full", "latest", "latest-full"], "batch-scan-mode": ["none"] };

const OPAQUE_TYPES: readonly TypeRoot[] = ["BLOB", "VARIANT", "VECTOR", "GEOMETRY", "GEOGRAPHY"];

export function scanOption({ options }: StoredSchema): string | undefined {
  const isOdd = ([key, plain]: [string, string[]]): boolean =>
    !["", ...plain].includes(optionValue(options, key)?.toLowerCase() ?? "");
  return SCAN_OPTIONS.find((key) => optionValue(options, key)?.trim()) ?? Object.entries(PLAIN_SCANS).find(isOdd)?.[0];
}

/** Whether an option has a read return other rows than those in the files of the newest snapshot. */
export function readsOtherRows(schema: StoredSchema): boolean {
  return scanOption(schema) !== undefined || Object.keys(SWITCHES).some((key) => isTrue(schema.options, key));
}

/** What a schema alone rules out. */
export function checkDefinition(schema: StoredSchema): void {
  const { options, fields } = schema;
  const shredded = Object.keys(options).find(
    (key) => key.endsWith(".map.storage-layout") && options[key]?.toLowerCase() !== "default",
  );
  const [option, effect] =
    Object.entries(SWITCHES).find(([key]) => isTrue(options, key)) ??
    (shredded ? [shredded, "spreads a map over several columns"] : []);
  if (option)
    throw new Inexact("tableOption", `Its option '${option}' ${effect}. Copy the rows into a table without it.`);

  const scan = scanOption(schema);
  if (scan) {
    const message = `Its option '${scan}' changes which rows a read returns. Remove it, and give it in queries instead.`;
    throw new Inexact("tableOption", message);
  }
  const opaque = partsOf(fields).find(({ type }) => OPAQUE_TYPES.includes(rootOf(type)));
  if (opaque) {
    const message = `Column ${quote(opaque.path)} holds a ${rootOf(opaque.type)}, which only Paimon's readers decode.`;
    throw new Inexact("columnType", `${message} ${COPY_ROWS}`);
  }
  tablePaths(schema);
}

/** What the manifests rule out for a reader of that schema, apart from a merge. */
export function checkFiles(census: Census, read: StoredSchema, schemaAt: (id: number) => StoredSchema): void {
  const groups = groupsOf(census).filter((group) => isScanned(group, read));
  const other = groups.find(({ format }) => format !== "parquet");
  if (other) {
    throw new Inexact(
      "fileFormat",
      `It has files of the format ${quote(other.format)}, and only Parquet is served. Set 'file.format' to 'parquet'. ${REWRITE}`,
    );
  }
  if (groups.some(({ external }) => external)) throw outsideFiles("data-file.external-paths");
  for (const id of new Set(groups.map(({ schemaId }) => schemaId))) checkTypeChanges(schemaAt(id), read);
}
