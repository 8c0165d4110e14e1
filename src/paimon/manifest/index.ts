export { type AvroReader, visitEntries } from "./entries.ts";
export { readDataFile } from "./records.ts";
export { type PartitionTotals, readStatistics } from "./statistics.ts";
export { emptyManifestList, truncationSnapshot } from "./truncation.ts";
