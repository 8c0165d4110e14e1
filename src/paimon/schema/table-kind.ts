import { invalid } from "../errors.ts";
import type { Options } from "./options.ts";

export const TABLE_KINDS = [
  "table",
  "materialized-table",
  "format-table",
  "object-table",
  "lance-table",
  "iceberg-table",
] as const;

/** The values of the `type` option. */
export type TableKind = (typeof TABLE_KINDS)[number];

export function tableKind(options: Options): TableKind {
  const given = options.type ?? "table";
  const kind = TABLE_KINDS.find((known) => known === given.toLowerCase());
  if (!kind) throw invalid(`Unknown table type '${given}'. Set the option 'type' to one of ${TABLE_KINDS.join(", ")}.`);
  return kind;
}

/** Whether tables of this kind have schema files, snapshots and manifests. */
export function isPaimonKind(kind: TableKind): boolean {
  return kind === "table" || kind === "materialized-table";
}
