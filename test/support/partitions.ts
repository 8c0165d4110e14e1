import { newTable } from "./tables.ts";

export const day = (dt) => ({ dt });

/** A table with what a client does to its partitions. A partition is given by its value of `dt`. */
export function withPartitions(table) {
  const creation = (values, more) => ({ body: { partitionSpecs: values.map(day), ...more } });
  const list = async (query = {}) => (await table.call("listPartitions", { query })).partitions;
  return {
    ...table,
    list,
    days: async (query = {}) => (await list(query)).map(({ spec }) => spec.dt),
    find: async (dt) => (await table.call("listPartitionsByNames", { body: { specs: [day(dt)] } })).partitions[0],
    add: (values, more = {}) => table.call("createPartitions", creation(values, more)),
    addFails: (values, more = {}) => table.fail("createPartitions", creation(values, more)),
    drop: (values, more = {}) => table.call("dropPartitions", creation(values, more)),
    dropFails: (values, more = {}) => table.fail("dropPartitions", creation(values, more)),
  };
}

export async function newFormatTable(server, options = {}, api = server.admin) {
  const managed = { type: "format-table", "metastore.partitioned-table": "true" };
  return withPartitions(await newTable(server, { partitionKeys: ["dt"], options: { ...managed, ...options } }, api));
}

export function figuresOf({ recordCount, fileSizeInBytes, fileCount, lastFileCreationTime }) {
  return [recordCount, fileSizeInBytes, fileCount, lastFileCreationTime];
}

/** The fields of a request that report statistics. Each entry is a value of `dt`, then the four figures. */
export function report(replaceStatistics, ...entries) {
  const partitionStatistics = entries.map(([dt, recordCount, fileSizeInBytes, fileCount, lastFileCreationTime]) => ({
    spec: day(dt),
    ...{ recordCount, fileSizeInBytes, fileCount, lastFileCreationTime, totalBuckets: 7 },
  }));
  return { replaceStatistics, partitionStatistics };
}
