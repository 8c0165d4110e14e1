import { utf8 } from "../../paimon/json.ts";
import { lacksBucketKey, withBucketKey } from "../../paimon/schema/single-bucket.ts";
import { parseSchemaFile, type StoredSchema } from "../../paimon/schema/table-schema.ts";
import { OVERSIZED, readIfUsual, readLarge, readTableFile } from "../../storage/read-file.ts";
import { OBJECT_CALLS_AT_ONCE, readSmallFiles } from "../../storage/small-files.ts";
import { FileTooLarge, type Store } from "../../storage/store.ts";
import type { CatalogScope } from "../core/context.ts";
import { orReason } from "../core/failures.ts";
import { MAIN } from "../core/names.ts";
import { storeFor } from "../core/stores.ts";
import type { TableState } from "./table.ts";

/** The folders of a branch. Each holds files named `<folder>-<id or name>`. */
export type Folder = "schema" | "snapshot" | "changelog" | "tag" | "consumer";
export type Hint = "EARLIEST" | "LATEST";

const READS_AT_ONCE = 16;

/** Clients overwrite these files in place, so on a disk each is empty for a moment. */
const OVERWRITTEN: ReadonlySet<Folder> = new Set(["tag", "consumer"]);
const REREAD_PAUSES_MS = [10, 40, 150];

/** One branch's metadata files. Paths are relative to the table's directory. */
export class BranchFiles {
  /** Empty for `main`; otherwise it ends in a slash. */
  readonly prefix: string;
  readonly store: Store;

  constructor(
    private readonly scope: CatalogScope,
    readonly root: string,
    branch: string = MAIN,
  ) {
    this.prefix = branch === MAIN ? "" : `branch/branch-${branch}/`;
    this.store = storeFor(scope, root);
  }

  onBranch(branch: string): BranchFiles {
    return new BranchFiles(this.scope, this.root, branch);
  }

  path(folder: Folder, key: number | string): string {
    return `${this.prefix}${folder}/${folder}-${key}`;
  }

  hint(folder: "snapshot" | "changelog", hint: Hint): string {
    return `${this.prefix}${folder}/${hint}`;
  }

  async readPath(path: string): Promise<string | undefined> {
    const bytes = await readTableFile(this, path);
    return bytes && utf8.decode(bytes);
  }

  async read(folder: Folder, key: number | string): Promise<string | undefined> {
    const found = await this.readIfUsual(folder, key);
    return found instanceof FileTooLarge ? this.readLarge(folder, found) : found;
  }

  private async readIfUsual(folder: Folder, key: number | string): Promise<string | FileTooLarge | undefined> {
    const pauses = OVERWRITTEN.has(folder) ? [...REREAD_PAUSES_MS] : [];
    for (;;) {
      const found = await readIfUsual(this.store, `${this.root}/${this.path(folder, key)}`, folder);
      if (!found || found instanceof FileTooLarge) return found;
      const pause = found.length === 0 ? pauses.shift() : undefined;
      if (pause === undefined) return utf8.decode(found);
      await this.scope.services.sleep(pause);
    }
  }

  private async readLarge(folder: Folder, refusal: FileTooLarge, standIn?: string): Promise<string | undefined> {
    try {
      const bytes = await readLarge(this.store, folder, refusal);
      return bytes && utf8.decode(bytes);
    } catch (error) {
      if (error instanceof FileTooLarge && standIn !== undefined) return standIn;
      throw error;
    }
  }

  has(folder: Folder, key: number | string): Promise<boolean> {
    return this.store.exists(`${this.root}/${this.path(folder, key)}`);
  }

  /** Like `readEach`, for callers that only show or report: a file that is too large reads as a damaged one. */
  surveyEach<Key extends number | string>(folder: Folder, keys: readonly Key[]): AsyncGenerator<[Key, string]> {
    return this.readEach(folder, keys, OVERSIZED);
  }

  /**
   * In the order given. Clients delete these files at any time, so those that have gone are left out.
   * @param standIn The text to give for a file that is too large, which otherwise fails the whole.
   */
  async *readEach<Key extends number | string>(
    folder: Folder,
    keys: readonly Key[],
    standIn?: string,
  ): AsyncGenerator<[Key, string]> {
    const locationOf = (key: Key): string => `${this.root}/${this.path(folder, key)}`;
    let small = new Map<string, Uint8Array>();
    for (let from = 0; from < keys.length; from += READS_AT_ONCE) {
      // Not at the very start, since many callers stop after a file or two.
      if (from % OBJECT_CALLS_AT_ONCE === READS_AT_ONCE)
        small = await readSmallFiles(this.store, keys.slice(from, from + OBJECT_CALLS_AT_ONCE).map(locationOf));
      const some = keys.slice(from, from + READS_AT_ONCE);
      const texts = await Promise.all(
        some.map((key) => {
          const bytes = small.get(locationOf(key));
          return bytes ? utf8.decode(bytes) : this.readIfUsual(folder, key);
        }),
      );
      for (const [at, key] of some.entries()) {
        const found = texts[at];
        // Large files are read in their turn, so that one is in memory at a time.
        const text = found instanceof FileTooLarge ? await this.readLarge(folder, found, standIn) : found;
        if (text !== undefined) yield [key, text];
      }
    }
  }

  async names(folder: Folder): Promise<string[]> {
    const { files } = await this.store.list(`${this.root}/${this.prefix}${folder}`);
    return withoutPrefix(files, `${folder}-`);
  }

  /** Ascending. */
  async ids(folder: "schema" | "snapshot" | "changelog"): Promise<number[]> {
    const numeric = (await this.names(folder)).filter((name) => /^(0|[1-9]\d{0,14})$/.test(name));
    return numeric.map(Number).sort((a, b) => a - b);
  }

  /** The highest snapshot id, or 0 if there is no snapshot. */
  async newestId(): Promise<number> {
    return (await this.ids("snapshot")).at(-1) ?? 0;
  }

  async schema(id: number | undefined): Promise<StoredSchema | undefined> {
    const text = id === undefined ? undefined : await this.read("schema", id);
    return text === undefined ? undefined : this.served(parseSchemaFile(text));
  }

  /** The schema of one of this branch's files, as clients are given it. */
  async served(schema: StoredSchema): Promise<StoredSchema> {
    return lacksBucketKey(schema) ? withBucketKey(schema, await this.schemasUpTo(schema.id)) : schema;
  }

  /** As their files have them. One that cannot be read is left out, since it can be of no use to clients either. */
  async schemasUpTo(last: number): Promise<StoredSchema[]> {
    const ids = (await this.ids("schema")).filter((id) => id <= last);
    const schemas: StoredSchema[] = [];
    for await (const [, text] of this.surveyEach("schema", ids)) {
      const schema = await orReason(async () => parseSchemaFile(text));
      if (!(schema instanceof Error)) schemas.push(schema);
    }
    return schemas;
  }

  async newestSchema(): Promise<StoredSchema | undefined> {
    return this.schema((await this.ids("schema")).at(-1));
  }

  /** The text of the snapshot file with the highest id, or null if there is none. */
  async newestSnapshot(): Promise<string | null> {
    let missed: number | undefined;
    for (;;) {
      const id = (await this.ids("snapshot")).at(-1);
      if (id === undefined || id === missed) return null;
      const text = await this.read("snapshot", id);
      if (text !== undefined) return text;
      missed = id;
    }
  }

  /** Of the whole table, without `main`. A folder is listed even if it holds no schema. */
  async branchNames(): Promise<string[]> {
    return withoutPrefix((await this.store.list(`${this.root}/branch`)).directories, "branch-");
  }
}

function withoutPrefix(names: readonly string[], prefix: string): string[] {
  return names.filter((name) => name.startsWith(prefix) && name !== prefix).map((name) => name.slice(prefix.length));
}

export function filesOf(scope: CatalogScope, { table, branch }: TableState): BranchFiles {
  return new BranchFiles(scope, table.location, branch.name);
}

/** Where the newest run of consecutive ids begins. */
export function startOfLastRun(ascending: readonly number[]): number | undefined {
  return ascending.findLast((id, at) => ascending[at - 1] !== id - 1);
}
