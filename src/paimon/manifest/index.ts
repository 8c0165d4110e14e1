export { type AvroReader, visitEntries } from "./entries.ts";
export { type PartitionFigures, readFigures } from "./figures.ts";
export { readDataFile } from "./records.ts";
export { emptyManifestList, truncationSnapshot } from "./truncation.ts";
