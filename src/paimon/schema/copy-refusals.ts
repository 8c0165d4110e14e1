import { type Options, omit } from "./options.ts";

// A client tells the server nothing of what it is about to do with a protected copy. A streaming or incremental read
// would skip its snapshots without a word, since each is an overwrite, and a write would end in the store's bare "Access
// Denied". So clients are given options that only these parse, and whose value becomes the message of the failure.

const NO_CHANGELOG = "This is a protected copy, which has no changelog. Read it whole, in batch mode";
const READ_ONLY = "This is a protected copy, which is read-only. To write, ask someone with GRANT to lift your rules";

/** Flink parses those that it needs while it plans, so no job starts that would fail over and over. */
export const JAVA_REFUSALS: Options = {
  "scan.bounded.watermark": NO_CHANGELOG,
  "incremental-between-scan-mode": NO_CHANGELOG,
  "write-only": READ_ONLY,
  "write-buffer-for-append": READ_ONLY,
};

/** Its streams parse only `changelog-producer`, with which 2.1 would not open the table at all. */
export const PYTHON_REFUSALS: Options = { "file.compression.zstd-level": READ_ONLY };

/** `CREATE TABLE … LIKE` a copy sends them back, for a table that is no copy. */
export function withoutCopyRefusals(options: Options): Options {
  const refusals = Object.keys(options).filter((key) => options[key] === NO_CHANGELOG || options[key] === READ_ONLY);
  return omit(options, refusals);
}
