import type { StorageSummary } from "../generated/types.ts";
import type { StorageEnvironment } from "./environment.ts";
import type { Store } from "./store.ts";

/** What one set of keys may reach. */
export interface Scope {
  readonly root: string;
  /** Custom partition locations. */
  readonly otherLocations: readonly string[];
  /**
   * Beyond "readOnly", "read" may also write consumers; "write" may not change schemas or add snapshots;
   * "writeAll" may.
   */
  readonly access: "readOnly" | "read" | "write" | "writeAll";
  /** Besides main, most wanted first: a reader may write the consumers of as many as fit in the policy. */
  readonly branches: readonly string[];
  /** The keys never list the bucket, whatever the settings allow. */
  readonly hidesNames?: true | undefined;
  /** Keys for a maintenance job are short-lived, and cannot change pins. */
  readonly forJob?: boolean | undefined;
}

export interface VendRequest extends Scope {
  readonly caller: string;
  readonly tableId: string;
}

export interface Vended {
  /** Catalog options, in every client's spelling. */
  readonly token: Record<string, string>;
  /** Not secret: it names these keys in the store's access logs. */
  readonly accessKeyId: string;
  readonly expiresAtMillis: number;
  /** False for exactly one of the requests that share these keys. */
  readonly reused: boolean;
}

/** How engines get their keys, and what those are kept from. */
export interface Vending {
  /** False if all tables share one key. */
  readonly confinedToTable: boolean;
  /** Keys can list the file names of other tables. */
  readonly revealsNames: boolean;
  /** False if keys to "write" can do all that keys to "writeAll" can. */
  readonly guardsMetadata: boolean;
  /** Checks no access: the caller has done so. Locations that this storage does not serve are left out. */
  vend(request: VendRequest): Promise<Vended>;
}

/** A catalog's storage, other than the server's disk. */
export interface RemoteStorage {
  readonly store: Store;
  serves(location: string): boolean;
  /** Absent if engines bring their own keys. */
  readonly vending: Vending | undefined;
  /** Where clients find the store. Nothing in it is secret. */
  readonly clientOptions: Record<string, string>;
  /** Tests the store, and that vended keys work and are confined. Throws `invalid` with the cause. */
  probe(location: string): Promise<void>;
}

/** One kind of storage. `Settings` is its member of the contract's `StorageSettings`. */
export interface Provider<Settings> {
  /** Makes no request. Throws `invalid` for settings that cannot work. */
  open(settings: Settings, environment: StorageEnvironment): RemoteStorage;
  /** The settings without their secrets. */
  summarize(settings: Settings): StorageSummary;
}
