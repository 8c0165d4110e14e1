/** No call to a store runs longer than this, retries included. Leases on tables are sized to outlast it. */
export const STORAGE_DEADLINE_MS = 10_000;

export interface Listing {
  /** Names, not locations, in no particular order. */
  readonly files: string[];
  readonly directories: string[];
}

export interface SizedListing {
  /** Bytes, by name. */
  readonly files: Map<string, number>;
  readonly directories: string[];
}

/**
 * Files on one kind of storage. Every argument is a canonical location (see `location.ts`).
 * A write is durable when it resolves, and readers see a file whole or not at all. Failures are `StorageError`s.
 */
export interface Store {
  /** Set for an object store: each call is a slow round trip, and there is no mount point that could be empty. */
  readonly isObjectStore?: boolean;
  /**
   * Undefined if there is no such file. One of more than `limit` bytes is not buffered, and fails with `FileTooLarge`.
   * `readFile` knows the limit for each kind of file.
   */
  read(location: string, limit: number): Promise<Uint8Array | undefined>;
  /** `length` bytes, at least one, from an `offset` inside the file. Fewer where it ends. Undefined if there is no such file. */
  readRange(location: string, offset: number, length: number): Promise<Uint8Array | undefined>;
  exists(location: string): Promise<boolean>;
  /** Writes the file unless one is there. False also if the one there is this call's own earlier attempt. */
  create(location: string, content: Uint8Array): Promise<boolean>;
  /** Writes the file, replacing any that is there. */
  write(location: string, content: Uint8Array): Promise<void>;
  /**
   * For a store that may limit how often one file is written, as R2 does. Where `write` would wait for its turn, this
   * gives false.
   */
  writeUnlessBusy?(location: string, content: Uint8Array): Promise<boolean>;
  /** Deletes up to 1,000 files, in no particular order. A missing file is not an error. */
  delete(locations: readonly string[]): Promise<void>;
  /** The direct children of a directory; empty if it is missing. The deadline applies to each page. */
  list(directory: string): Promise<Listing>;
  /** Like `list`. On a disk it costs a call for each file. */
  listSizes(directory: string): Promise<SizedListing>;
  /**
   * Deletes a bounded part of a directory tree, never following a link. True once nothing is left.
   * @param sparing The name of one file in the directory itself, which stays.
   */
  deleteTree(directory: string, sparing?: string): Promise<boolean>;
  /** Makes the directory, so that engines find it while it is empty. */
  makeDirectory(directory: string): Promise<void>;
  /** The same place with links resolved, whether or not it exists yet. */
  resolve(location: string): Promise<string>;
}

/** As a disk, S3 and OSS say it. */
const FORBIDDEN = ["EACCES", "EPERM", "EROFS", "AccessDenied", "NoPermission"];
const BAD_LOCATION = ["ENOTDIR", "ENAMETOOLONG", "ELOOP", "EILSEQ"];

export class StorageError extends Error {
  override readonly name = "StorageError";

  /** @param applied "no" only if the call certainly changed nothing and never will. */
  constructor(
    message: string,
    readonly applied: "no" | "unknown",
    options?: ErrorOptions,
  ) {
    super(message, options);
  }

  /** The location itself cannot hold files, so trying again will not help. */
  get isBadLocation(): boolean {
    return BAD_LOCATION.includes(this.code);
  }

  /** The server lacks the right, so trying again will not help either. */
  get isForbidden(): boolean {
    return FORBIDDEN.includes(this.code);
  }

  private get code(): string {
    const { cause } = this;
    return cause instanceof Error && "code" in cause ? String(cause.code) : "";
  }
}

export class FileTooLarge extends StorageError {
  /** @param size The file has at least this many bytes, which is more than the limit. */
  constructor(
    readonly location: string,
    readonly limit: number,
    readonly size: number,
  ) {
    const wayOut = "Restore it from a backup, or remove it.";
    super(`Cannot read ${location}: it is larger than ${limit} bytes, the limit for such a file. ${wayOut}`, "no");
  }
}

/** No file and no reply of a store is read beyond this. */
export const MAX_READ_BYTES = 256 * 1024 * 1024;
