import type { PartitionSpec, PartitionStatistics } from "../../../generated/types.ts";
import { unsupported } from "../../../paimon/errors.ts";
import type { StoredSchema } from "../../../paimon/schema/table-schema.ts";
import type { CatalogContext } from "../../core/context.ts";
import { resourceOf } from "../../core/objects/guard.ts";
import { HIVE_ONLY } from "../../core/objects/hive-only.ts";
import { badPartition, type Registration, readRegistration, type Wanted } from "../../partitions/registration.ts";
import { isFormatTable, listsPartitions, rowNamer } from "../../partitions/source.ts";
import type { TableState } from "../../state/table.ts";
import type { Format } from "../tables/formats.ts";

export interface PartitionDefinition {
  readonly statistics: PartitionStatistics;
  readonly location: string | undefined;
  /** Undefined if the request names no SerDe. */
  readonly format: Format | undefined;
  readonly attributes: object;
}

export interface PartitionEdit {
  readonly drop?: readonly PartitionSpec[];
  readonly create?: readonly PartitionDefinition[];
  /** One without a location stays where it is. */
  readonly replace?: readonly PartitionDefinition[];
  /** Ignores a partition in `drop` that is missing, and one in `create` that exists. */
  readonly lenient?: boolean | undefined;
}

export interface CheckedEdit extends Pick<PartitionEdit, "lenient">, Pick<Registration, "claimKey"> {
  readonly puts: readonly (PartitionDefinition & Wanted & { readonly isNew: boolean })[];
  readonly drops: readonly string[];
}

/** Paimon reads every partition in its table's file format. */
function checkFormats({ options }: StoredSchema, definitions: readonly PartitionDefinition[]): void {
  const readAs = options["file.format"]?.toLowerCase();
  // Hive's classes for `text` are those for `csv`.
  if (!readAs || definitions.every(({ format }) => !format || format === (readAs === "text" ? "csv" : readAs))) return;
  throw unsupported(
    `Paimon would read this partition as ${readAs}, which is its table's format. Give it the table's SerDe.`,
  );
}

export async function checkEdit(
  context: CatalogContext,
  state: TableState,
  schema: StoredSchema,
  edit: PartitionEdit,
): Promise<CheckedEdit> {
  const definitions = [...(edit.create ?? []), ...(edit.replace ?? [])];
  // Dropping and creating at once is a rename.
  if (edit.drop && edit.create?.some(({ location }) => !location)) {
    throw unsupported("This server moves no files. Give the renamed partition the location at which they now lie.");
  }
  checkFormats(schema, definitions);
  if (!isFormatTable(state)) {
    const message = `The partitions of Paimon table ${resourceOf(state).name} follow from its commits. Change them from an engine.`;
    throw unsupported(message);
  }
  const { wanted, claimKey } = await readRegistration(context, state, schema, {
    partitionSpecs: definitions.map(({ statistics }) => statistics.spec),
    partitionOptions: definitions.map(({ location }) => ({ ...(location && { path: location }) })),
    partitionStatistics: definitions.map(({ statistics }) => statistics),
    replaceStatistics: true,
  });
  const elsewhere = wanted.find(({ options }) => options.path !== undefined);
  if (elsewhere && state.object.subtype !== HIVE_ONLY && !listsPartitions(state)) {
    throw badPartition(elsewhere.name, "cannot lie outside its table: Paimon reads only this table's own directory.");
  }
  const nameOf = rowNamer(schema);
  const puts = definitions.flatMap((definition, at) => {
    const partition = wanted[at];
    return partition ? [{ ...definition, ...partition, isNew: at < (edit.create?.length ?? 0) }] : [];
  });
  return { puts, drops: (edit.drop ?? []).map((spec) => nameOf(spec).name), claimKey, lenient: edit.lenient };
}
