export { type PartitionBuckets, readBuckets } from "./buckets.ts";
export { type AvroReader, listManifests, visitEntries } from "./entries.ts";
export { type ManifestMeta, readDataFile } from "./records.ts";
export { type PartitionTotals, readDeltaStatistics, readStatistics } from "./statistics.ts";
export { emptyManifestList, truncationSnapshot } from "./truncation.ts";
