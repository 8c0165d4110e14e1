import type { Options } from "./options.ts";

/** Hive and Spark keep what `ANALYZE` finds among a table's parameters, each column's lowest and highest value too. */
const STATISTIC = /^(numRows|numFiles|numPartitions|totalSize|rawDataSize|spark\.sql\.statistics\..*)$/s;

export function withoutStatistics(options: Options): Options {
  return Object.fromEntries(Object.entries(options).filter(([key]) => !STATISTIC.test(key)));
}
