import type { CreatePartitionsRequest, PartitionSpec, PartitionStatistics } from "../../generated/types.ts";
import { type CatalogError, invalid } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";
import { defaultPartitionDirectory, type NamedPartition, partitionLayout } from "../../paimon/partition.ts";
import type { Options } from "../../paimon/schema/options.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { customPartitionLocation, overlaps, registryKey } from "../../storage/location.ts";
import type { CatalogContext } from "../core/context.ts";
import { chosenLocationCheck, keyOf } from "../core/locations.ts";
import type { TableState } from "../state/table.ts";
import { isFormatTable, mapPartitions, rowNamer } from "./source.ts";

/** One partition of a request to create some. */
export interface Wanted extends NamedPartition {
  readonly given: PartitionSpec;
  /** In canonical form. A `path` among them is a custom location. */
  readonly options: Options;
  /** The request named the partition's default directory, which asks for its custom location to be forgotten. */
  readonly reset: boolean;
}

/** A request to create partitions, checked as far as that can be done without their rows. */
export interface Registration {
  readonly wanted: readonly Wanted[];
  /** Empty for a Paimon table, whose statistics come from its commits alone. */
  readonly reports: readonly { readonly name: string; readonly report: PartitionStatistics }[];
  readonly replace: boolean;
  readonly tableFormat: string;
  /** The registry key of a custom location. Throws if the caller may not choose that location. */
  readonly claimKey: (path: string) => string;
}

export const FILE_FORMAT = "file.format";
const FILE_FORMATS = ["orc", "parquet", "csv", "text", "json", "mosaic"];
const RESOLVED_AT_ONCE = 32;

export function badPartition(name: string, problem: string): CatalogError {
  return invalid(`Partition ${name} ${problem}`, { type: "PARTITION", name });
}

function withFileFormat(name: string, options: Options): Options {
  const format = options[FILE_FORMAT]?.toLowerCase();
  if (format === undefined) return options;
  if (FILE_FORMATS.includes(format)) return { ...options, [FILE_FORMAT]: format };
  throw badPartition(
    name,
    `cannot have the ${FILE_FORMAT} ${quote(format)}. Choose one of ${FILE_FORMATS.join(", ")}.`,
  );
}

type OptionReader = (partition: NamedPartition, options: Options) => Pick<Wanted, "options" | "reset">;

const readPaimonOptions: OptionReader = ({ name }, options) => {
  if (options.path === undefined) return { options, reset: false };
  throw badPartition(name, "cannot have a custom location: only a format table's partitions can.");
};

function formatOptionReader({ table }: TableState, schema: StoredSchema): OptionReader {
  const keysOnly = { ...schema, fields: [...partitionLayout(schema).fields] };
  return ({ name, spec }, given) => {
    // This also refuses a value that can name no directory, and would fail every scan.
    const home = registryKey(`${table.location}/${defaultPartitionDirectory(keysOnly, spec)}`);
    const { path, ...options } = withFileFormat(name, given);
    if (path === undefined) return { options, reset: false };
    // Compared before any decoding, since escapes are part of a default directory's name.
    if ([home, `${home}/`].includes(registryKey(path))) return { options, reset: true };
    const custom = customPartitionLocation(path);
    if (!overlaps(custom, table.location)) return { options: { ...options, path: custom }, reset: false };
    throw badPartition(name, `cannot have the custom location ${custom}, which overlaps the table's directory.`);
  };
}

function checkDistinct(wanted: readonly Wanted[]): void {
  const seen = new Set<string>();
  for (const { name } of wanted) {
    if (seen.has(name))
      throw badPartition(name, "is a duplicate. In a request with options, give each partition once.");
    seen.add(name);
  }
}

function checkResets({ wanted, reports, replace }: Omit<Registration, "claimKey">): void {
  const replaced = new Set(replace ? reports.map(({ name }) => name) : []);
  const unmet = wanted.find(({ name, reset }) => reset && !replaced.has(name));
  if (!unmet) return;
  throw badPartition(
    unmet.name,
    "can return to its default directory only with replaceStatistics=true and a partitionStatistics entry of its own.",
  );
}

/** Links are resolved here, because no transaction may wait for storage. */
async function claimKeys(context: CatalogContext, wanted: readonly Wanted[]): Promise<Registration["claimKey"]> {
  const paths = wanted.flatMap(({ options }) => options.path ?? []);
  const keys = new Map<string, string>();
  for (let at = 0; at < paths.length; at += RESOLVED_AT_ONCE) {
    const some = paths.slice(at, at + RESOLVED_AT_ONCE);
    await Promise.all(some.map(async (path) => keys.set(path, await keyOf(context, path))));
  }
  const check = paths.length > 0 ? await chosenLocationCheck(context) : undefined;
  return (path) => {
    const key = keys.get(path);
    if (key === undefined || !check) throw new Error(`The location ${path} was not in the request.`);
    check(key);
    return key;
  };
}

export async function readRegistration(
  context: CatalogContext,
  state: TableState,
  schema: StoredSchema,
  { partitionSpecs, partitionOptions, partitionStatistics, replaceStatistics }: CreatePartitionsRequest,
): Promise<Registration> {
  if (partitionOptions && partitionOptions.length !== partitionSpecs.length) {
    throw invalid(
      "partitionOptions must be of the same size as partitionSpecs. Give {} for a partition without options.",
    );
  }
  const nameOf = rowNamer(schema);
  const readOptions = isFormatTable(state) ? formatOptionReader(state, schema) : readPaimonOptions;
  const wanted = await mapPartitions(context, partitionSpecs, (given, at): Wanted => {
    const partition = nameOf(given);
    const { options, reset } = readOptions(partition, partitionOptions?.[at] ?? {});
    return { name: partition.name, spec: partition.spec, given, options, reset };
  });
  if (partitionOptions?.some((options) => Object.keys(options).length > 0)) checkDistinct(wanted);

  const statistics = isFormatTable(state) ? (partitionStatistics ?? []) : [];
  const registration = {
    wanted,
    reports: await mapPartitions(context, statistics, (report) => ({ name: nameOf(report.spec).name, report })),
    replace: replaceStatistics === true,
    tableFormat: schema.options[FILE_FORMAT]?.toLowerCase() ?? "parquet",
  };
  checkResets(registration);
  return { ...registration, claimKey: await claimKeys(context, wanted) };
}
