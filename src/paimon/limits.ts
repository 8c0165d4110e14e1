/** Past a limit the answer is a quick 400 or 413 that names it. */
export const LIMITS = {
  bodyBytes: 32 * 1024 * 1024,
  jsonDepth: 256,
  jsonValues: 3_000_000,
  objectMembers: 100_000,
  typeDepth: 64,
  /** Items in one pair of brackets, or lines of one text. The library reads either in one step. */
  yamlValueParts: 20_000,
  nestedDefaultLength: 32_768,
  yamlDirectives: 100,
  patternAlternatives: 1_000,
  nameLength: 255,
  columns: 20_000,
  partitionsPerRequest: 100_000,
  protectedCopies: 16,
  searchWords: 16,
  /** Characters of one object. */
  searchedText: 4_000_000,
  pageSize: 1_000,
  /** A page ends with the item that brings its items' stored texts to this. */
  pageBytes: 2 * 1024 * 1024,
  /** Of the items in a reply that has no page token. */
  batchBytes: 32 * 1024 * 1024,
} as const;
