import type { Database } from "../../db/database.ts";
import type { CreatePartitionsRequest, CreatePartitionsResponse, PartitionStatistics } from "../../generated/types.ts";
import { alreadyExists } from "../../paimon/errors.ts";
import { parseStored } from "../../paimon/json.ts";
import type { Options } from "../../paimon/schema/options.ts";
import { inSlices, type Work } from "../../paimon/slices.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { claimLocations } from "../core/locations.ts";
import { touched } from "../core/objects/write.ts";
import { UNKNOWN_STATISTIC } from "../state/head.ts";
import type { TableRef } from "../state/ref.ts";
import { later, sum } from "../state/statistics/deltas.ts";
import { branchResource, type TableState } from "../state/table.ts";
import { publishPartitions } from "./events.ts";
import { badPartition, FILE_FORMAT, type Registration, readRegistration, type Wanted } from "./registration.ts";
import { type PartitionRow, releaseLocations, rowsByName, writeRows } from "./rows.ts";
import { changePartitions, isFormatTable, mapPartitions } from "./source.ts";

type Rows = ReadonlyMap<string, PartitionRow>;
type Sorted = Record<"fresh" | "existing", Wanted[]>;
type Stamp = Pick<PartitionRow, "updatedAt" | "updatedBy">;

/** How an additive report combines with each stored statistic. */
const ADDITIONS = [
  ["recordCount", sum],
  ["fileSizeInBytes", sum],
  ["fileCount", sum],
  ["lastFileCreationTime", later],
] as const;

function optionsOf(row: PartitionRow | undefined): Options {
  return parseStored(row?.options ?? "{}");
}

function optionsText(options: Partial<Options>): string | null {
  const text = JSON.stringify(options);
  return text === "{}" ? null : text;
}

/** A Paimon table's partition starts at zero, since commits add to it. Nothing is known of a format table's. */
export function newRow(held: TableState, { name, spec, options }: Wanted, stamp: Stamp): PartitionRow {
  const start = isFormatTable(held) ? UNKNOWN_STATISTIC : 0n;
  return {
    branchId: held.branch.id,
    name,
    spec: JSON.stringify(spec),
    recordCount: start,
    fileSizeInBytes: start,
    fileCount: start,
    lastFileCreationTime: start,
    totalBuckets: Number(start),
    done: false,
    options: optionsText(options),
    createdAt: stamp.updatedAt,
    createdBy: stamp.updatedBy,
    ...stamp,
  };
}

/** A negative statistic is one that is not known. Reported, it changes nothing; stored, it is not added to. */
export function withReport(row: PartitionRow, report: PartitionStatistics, replace: boolean): PartitionRow {
  const merged = { ...row };
  for (const [statistic, add] of ADDITIONS) {
    if (report[statistic] < 0) continue;
    merged[statistic] = BigInt(
      replace || row[statistic] < 0n ? report[statistic] : add(row[statistic], report[statistic]),
    );
  }
  return merged;
}

function* sortingOut({ wanted }: Registration, stored: Rows, strict: boolean): Work<Sorted> {
  const fresh = new Map<string, Wanted>();
  const existing: Wanted[] = [];
  for (const partition of wanted) {
    if (!stored.has(partition.name) && !fresh.has(partition.name)) fresh.set(partition.name, partition);
    else if (strict) throw alreadyExists("PARTITION", partition.name);
    else existing.push(partition);
    yield 1;
  }
  return { fresh: [...fresh.values()], existing };
}

/** Writers add files in the default directory and in one format, so what they add must be what readers will read. */
function checkAdditions({ wanted, reports, replace, tableFormat }: Registration, stored: Rows): void {
  if (replace || reports.length === 0) return;
  const formats = new Map(wanted.map(({ name, options }) => [name, options[FILE_FORMAT]]));
  for (const name of new Set(reports.map((report) => report.name))) {
    if (!stored.has(name)) continue;
    const { path, [FILE_FORMAT]: format = tableFormat } = optionsOf(stored.get(name));
    if (path !== undefined) {
      throw badPartition(name, "has a custom location, so nothing can be added to it. Overwrite it instead.");
    }
    if ((formats.get(name) ?? format) !== format) {
      throw badPartition(name, `has the ${FILE_FORMAT} ${format}, which only an overwrite can change.`);
    }
  }
}

/** Of an existing partition's options, a request can only reset the location and set the file format. */
function changedOptions(held: TableState, row: PartitionRow, { name, options, reset }: Wanted): string | null {
  const format = isFormatTable(held) ? options[FILE_FORMAT] : undefined;
  if (!reset && options.path === undefined && format === undefined) return row.options;
  const stored = optionsOf(row);
  if (options.path !== undefined && options.path !== stored.path) {
    const message = `Partition ${name} already exists at a different location. Drop it before adding it at another.`;
    throw alreadyExists("PARTITION", name, message);
  }
  return optionsText({ ...stored, ...(reset && { path: undefined }), ...(format && { [FILE_FORMAT]: format }) });
}

async function register(
  context: CatalogContext,
  tx: Database,
  held: TableState,
  registration: Registration,
  strict: boolean,
): Promise<CreatePartitionsResponse> {
  const { wanted, reports, replace, claimKey } = registration;
  const names = new Set<string>();
  await mapPartitions(context, [...wanted, ...reports], ({ name }) => names.add(name));
  const stored = await rowsByName(tx, held.branch.id, [...names]);
  const { fresh, existing } = await inSlices(context.services, sortingOut(registration, stored, strict));
  checkAdditions(registration, stored);

  const stamp = touched(context);
  const changed = new Map<string, PartitionRow>();
  await mapPartitions(context, fresh, (partition) => changed.set(partition.name, newRow(held, partition, stamp)));
  await mapPartitions(context, existing, (partition) => {
    const row = stored.get(partition.name);
    if (!row) return;
    const options = changedOptions(held, row, partition);
    if (options !== row.options) changed.set(row.name, { ...row, options, ...stamp });
  });
  // Failing would make the writer discard its files, so a report that names an unknown partition is only left out.
  if (reports.every(({ name }) => stored.has(name) || changed.has(name))) {
    await mapPartitions(context, reports, ({ name, report }) => {
      const row = changed.get(name) ?? stored.get(name);
      if (row) changed.set(name, { ...withReport(row, report, replace), ...stamp });
    });
  }

  const claims = fresh.flatMap(({ name, options: { path } }) =>
    path ? [{ key: claimKey(path), partition: name }] : [],
  );
  const resets = existing.flatMap(({ name, reset }) => (reset ? [name] : []));
  await writeRows(tx, held.branch.id, [...changed.values()]);
  await releaseLocations(tx, held.table.id, resets);
  await claimLocations(tx, held.table.id, claims, "chosen");
  if (changed.size > 0) {
    const detail = { created: fresh.length, changed: changed.size - fresh.length, first: changed.keys().next().value };
    const entry = auditEntry(context, branchResource(held, held.branch.name), detail);
    await audit(tx, entry);
    await publishPartitions(tx, entry, held, "partition.added", fresh);
  }
  return { created: fresh.map(({ given }) => given), existed: existing.map(({ given }) => given) };
}

/** Registers partitions, and takes a writer's statistics for them. All of it applies, or nothing. */
export async function createPartitions(
  context: CatalogContext,
  ref: TableRef,
  request: CreatePartitionsRequest,
): Promise<CreatePartitionsResponse> {
  let reply: CreatePartitionsResponse = { created: [], existed: [] };
  await changePartitions(
    context,
    ref,
    (state, schema) => readRegistration(context, state, schema, request),
    (held, registration) => async (tx) => {
      reply = await register(context, tx, held, registration, request.ignoreIfExists === false);
    },
  );
  return reply;
}
