export { type BoundRule, bindMask, bindPredicate } from "./bind.ts";
export { partitionFilter } from "./partition-filter.ts";
