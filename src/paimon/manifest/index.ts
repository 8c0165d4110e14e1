export { type AvroReader, type PartitionFigures, readFigures } from "./figures.ts";
export { emptyManifestList, truncationSnapshot } from "./truncation.ts";
