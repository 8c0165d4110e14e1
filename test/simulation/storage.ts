import { utf8 } from "../../src/paimon/json.ts";
import { FileTooLarge, type Listing, STORAGE_DEADLINE_MS, StorageError, type Store } from "../../src/storage/store.ts";
import type { Fault, Faults, Process } from "./faults.ts";
import type { World } from "./world.ts";

export interface StorageKind {
  /** It takes one write a second to a commit's LATEST, as R2 does. */
  readonly busyHints?: boolean;
  /** So a commit may go by a check that was made ahead of it. */
  readonly isObjectStore?: boolean;
}

/** Files in memory. Clients and the model use them directly, and replicas through a `Store` that has faults. */
export class SimulatedStorage {
  readonly files = new Map<string, string>();
  /** Told of each change by a replica, just before it is made. No text means a deletion. */
  readonly watchers: ((location: string, text: string | undefined, by: Process) => void)[] = [];
  /** Chooses the fault of a call, in place of a random one. */
  faultAt: ((location: string, changes: boolean) => Fault | undefined) | undefined;
  /** Replicas cannot see these files for now. One that is written meanwhile stays, as when a copy skips what exists. */
  readonly missing = new Set<string>();
  /** Those that have been missing at any time. */
  readonly everMissing = new Set<string>();
  /** While the warehouse is unmounted, replicas see this in its place. What they put there is hidden by its return. */
  mountPoint: Map<string, string> | undefined;
  private readonly changedAt = new Map<string, number>();

  constructor(
    private readonly world: World,
    private readonly faults: Faults,
    private readonly kind: StorageKind,
  ) {}

  under(directory: string): string[] {
    const prefix = `${directory}/`;
    return [...this.files.keys()].filter((location) => location.startsWith(prefix));
  }

  hide(location: string): void {
    this.missing.add(location);
    this.everMissing.add(location);
  }

  private read(location: string): string | undefined {
    if (this.mountPoint) return this.mountPoint.get(location);
    return this.missing.has(location) ? undefined : this.files.get(location);
  }

  private visibleUnder(directory: string): string[] {
    if (!this.mountPoint) return this.under(directory).filter((location) => !this.missing.has(location));
    return [...this.mountPoint.keys()].filter((location) => location.startsWith(`${directory}/`));
  }

  private list(directory: string): Listing {
    const paths = this.visibleUnder(directory).map((location) => location.slice(directory.length + 1));
    const folders = paths.filter((path) => path.includes("/")).map((path) => path.slice(0, path.indexOf("/")));
    return { files: paths.filter((path) => !path.includes("/")), directories: [...new Set(folders)] };
  }

  private change(process: Process, location: string, text?: string): void {
    const what = text === undefined ? "deletes" : `writes ${/^\d+$/.test(text) ? `${text} to ` : ""}`.trim();
    this.world.note(`${process.name} ${what} ${location.replace(/^.*\/(\w+)-[\da-f-]{36}/, "$1")}`);
    const files = this.mountPoint ?? this.files;
    if (!this.mountPoint) for (const watcher of this.watchers) watcher(location, text, process);
    this.missing.delete(location);
    this.changedAt.set(location, this.world.now);
    if (text === undefined) files.delete(location);
    else files.set(location, text);
  }

  connect(process: Process): Store {
    const { world } = this;
    const has = (location: string): boolean => this.read(location) !== undefined;
    const call = <T>(kind: string, changes: boolean, location: string, act: () => T): Promise<T> =>
      this.faults.perform(process, {
        kind: `storage ${kind}`,
        changes,
        longest: STORAGE_DEADLINE_MS,
        fault: this.faultAt?.(location, changes),
        act,
        error: (certain) => new StorageError("simulated: storage failed.", certain || !changes ? "no" : "unknown"),
      });

    const writeUnlessBusy = (location: string, content: Uint8Array): Promise<boolean> =>
      call("write", true, location, () => {
        const isBusy = world.now < (this.changedAt.get(location) ?? 0) + 1_000;
        if (isBusy) world.count("writes refused as too soon");
        else this.change(process, location, utf8.decode(content));
        return !isBusy;
      });

    return {
      isObjectStore: this.kind.isObjectStore,
      ...(this.kind.busyHints && { writeUnlessBusy }),
      read: async (location, limit) => {
        const text = await call("read", false, location, () => this.read(location));
        const bytes = text === undefined ? undefined : utf8.encode(text);
        if (bytes && bytes.length > limit) throw new FileTooLarge(location, limit, bytes.length);
        return bytes;
      },
      readRange: (location, offset, length) =>
        call("read", false, location, () => {
          const text = this.read(location);
          return text === undefined ? undefined : utf8.encode(text).subarray(offset, offset + length);
        }),
      exists: (location) => call("exists", false, location, () => has(location)),
      list: (directory) => call("list", false, directory, () => this.list(directory)),
      listSizes: (directory) =>
        call("list", false, directory, () => {
          const { files: names, directories } = this.list(directory);
          const sizeOf = (name: string) => utf8.encode(this.read(`${directory}/${name}`) ?? "").length;
          return { files: new Map(names.map((name) => [name, sizeOf(name)])), directories };
        }),
      create: (location, content) =>
        call("create", true, location, () => {
          if (has(location)) return false;
          this.change(process, location, utf8.decode(content));
          // A store that retries can find its own first attempt there.
          return this.faults.draw(true) === undefined;
        }),
      write: (location, content) =>
        call("write", true, location, () => this.change(process, location, utf8.decode(content))),
      delete: (locations) =>
        call("delete", true, locations[0] ?? "", () => {
          // Lowest first is the worst order for snapshots.
          for (const location of locations.toSorted()) if (has(location)) this.change(process, location);
        }),
      deleteTree: (directory, sparing) =>
        call("deleteTree", true, directory, () => {
          const left = () => this.visibleUnder(directory).filter((location) => location !== `${directory}/${sparing}`);
          for (const location of left()) if (world.random.chance(0.8)) this.change(process, location);
          return left().length === 0;
        }),
      makeDirectory: (directory) => call("makeDirectory", true, directory, () => undefined),
      resolve: async (location) => location,
    };
  }
}
