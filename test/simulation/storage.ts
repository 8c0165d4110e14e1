import { utf8 } from "../../src/paimon/json.ts";
import { type Listing, STORAGE_DEADLINE_MS, StorageError, type Store } from "../../src/storage/store.ts";
import type { Faults, Process } from "./faults.ts";
import type { World } from "./world.ts";

/** Files in memory. Clients and the model use them directly, and replicas through a `Store` that has faults. */
export class SimulatedStorage {
  readonly files = new Map<string, string>();
  /** Told of each change by a replica, just before it is made. No text means a deletion. */
  readonly watchers: ((location: string, text: string | undefined) => void)[] = [];
  /** Every call under this location is slow. */
  stalled: string | undefined;

  constructor(
    private readonly world: World,
    private readonly faults: Faults,
  ) {}

  under(directory: string): string[] {
    const prefix = `${directory}/`;
    return [...this.files.keys()].filter((location) => location.startsWith(prefix));
  }

  private list(directory: string): Listing {
    const paths = this.under(directory).map((location) => location.slice(directory.length + 1));
    const folders = paths.filter((path) => path.includes("/")).map((path) => path.slice(0, path.indexOf("/")));
    return { files: paths.filter((path) => !path.includes("/")), directories: [...new Set(folders)] };
  }

  private change(process: Process, location: string, text?: string): void {
    const what = text === undefined ? "deletes" : `writes ${/^\d+$/.test(text) ? `${text} to ` : ""}`.trim();
    this.world.note(`${process.name} ${what} ${location.replace(/^.*\/(\w+)-[\da-f-]{36}/, "$1")}`);
    for (const watcher of this.watchers) watcher(location, text);
    if (text === undefined) this.files.delete(location);
    else this.files.set(location, text);
  }

  connect(process: Process): Store {
    const { files, world } = this;
    const call = <T>(kind: string, changes: boolean, location: string, act: () => T): Promise<T> =>
      this.faults.perform(process, {
        kind: `storage ${kind}`,
        changes,
        longest: STORAGE_DEADLINE_MS,
        fault: this.stalled && location.startsWith(this.stalled) ? "slow" : undefined,
        act,
        error: (certain) => new StorageError("simulated: storage failed.", certain || !changes ? "no" : "unknown"),
      });

    return {
      read: (location) =>
        call("read", false, location, () => {
          const text = files.get(location);
          return text === undefined ? undefined : utf8.encode(text);
        }),
      exists: (location) => call("exists", false, location, () => files.has(location)),
      list: (directory) => call("list", false, directory, () => this.list(directory)),
      listSizes: (directory) =>
        call("list", false, directory, () => {
          const { files: names, directories } = this.list(directory);
          const sizeOf = (name: string) => utf8.encode(files.get(`${directory}/${name}`) ?? "").length;
          return { files: new Map(names.map((name) => [name, sizeOf(name)])), directories };
        }),
      create: (location, content) =>
        call("create", true, location, () => {
          if (files.has(location)) return false;
          this.change(process, location, utf8.decode(content));
          // A store that retries can find its own first attempt there.
          return this.faults.draw(true) === undefined;
        }),
      write: (location, content) =>
        call("write", true, location, () => this.change(process, location, utf8.decode(content))),
      delete: (locations) =>
        call("delete", true, locations[0] ?? "", () => {
          for (const location of locations) if (files.has(location)) this.change(process, location);
        }),
      deleteTree: (directory, sparing) =>
        call("deleteTree", true, directory, () => {
          const left = () => this.under(directory).filter((location) => location !== `${directory}/${sparing}`);
          for (const location of left()) if (world.random.chance(0.8)) this.change(process, location);
          return left().length === 0;
        }),
      makeDirectory: (directory) => call("makeDirectory", true, directory, () => undefined),
      resolve: async (location) => location,
    };
  }
}
