import { LostDerivedFile, type Reading } from "../../iceberg/workspace.ts";
import { CatalogError, invalid, MissingFiles } from "../../paimon/errors.ts";
import { Inexact } from "../../paimon/exact/inexact.ts";
import { parseStored, utf8 } from "../../paimon/json.ts";
import type { ReadRange } from "../../paimon/parquet/file-bytes.ts";
import { contains, withPlainScheme } from "../../storage/location.ts";
import { readFile } from "../../storage/read-file.ts";
import { StorageError, type Store } from "../../storage/store.ts";
import type { CatalogScope } from "../core/context.ts";
import { storeFor } from "../core/stores.ts";
import { tableFiles } from "../exact/table-files.ts";
import { DERIVED_FOLDER } from "../state/derived-files.ts";
import { manifestReader } from "../statistics/read.ts";

/** One branch's directory in `<table>/iceberg/`, which Paimon's expiry and orphan clean-up leave alone. */
export class DerivedFiles {
  readonly store: Store;
  /** The table's directory, under the scheme that all of Iceberg's readers know. */
  readonly root: string;
  readonly directory: string;
  readonly reading: Reading;
  private opening: ReturnType<typeof tableFiles> | undefined;

  constructor(
    private readonly scope: CatalogScope,
    location: string,
    readonly branchId: string,
  ) {
    this.root = withPlainScheme(location);
    this.store = storeFor(scope, this.root);
    this.directory = `${this.root}/${DERIVED_FOLDER}/${branchId}`;
    this.reading = {
      manifests: { read: manifestReader(this), avro: scope.services.readAvro },
      read: async (file) => this.present(file, await readFile(this.store, this.inside(file), "other")),
    };
  }

  locationOf(name: string): string {
    return `${this.directory}/${name}`;
  }

  /** Returns the file's name. */
  async add(ending: string, content: Uint8Array): Promise<string> {
    const name = this.scope.services.newId() + ending;
    await this.create(name, content);
    return name;
  }

  async create(name: string, content: Uint8Array): Promise<void> {
    await this.store.create(this.locationOf(name), content).catch((error: unknown) => {
      if (!(error instanceof StorageError && error.isForbidden)) throw error;
      throw new Inexact(
        "notWritable",
        `The server must be able to write in ${this.root}/${DERIVED_FOLDER}. ${error.message}`,
      );
    });
  }

  /** Undefined if it is missing or damaged, since it can be made again. */
  async readJson<Content>(name: string): Promise<Content | undefined> {
    const bytes = await readFile(this.store, this.locationOf(name), "other");
    try {
      return bytes && parseStored<Content>(utf8.decode(bytes));
    } catch {
      return undefined;
    }
  }

  /** A file of the table's own, by its path there. */
  async open(path: string): Promise<ReadRange> {
    this.opening ??= tableFiles(this);
    return (await this.opening)(path);
  }

  /** Whoever can write the table's files must not get the server to read another's. */
  private inside(file: string): string {
    if (contains(this.root, file)) return file;
    throw invalid(`A file in ${this.directory} names one outside the table. Delete that directory: it is made anew.`);
  }

  private present(file: string, content: Uint8Array | undefined): Uint8Array {
    if (content) return content;
    const message = `The file ${file} is missing. Is its storage mounted, or still being copied?`;
    throw contains(this.directory, file) ? new LostDerivedFile(message) : new MissingFiles(message);
  }
}

/** For what is left out of a table's metadata if it is damaged or not exact. A failure of storage is thrown. */
export async function unlessFaulty<T>(work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof CatalogError && !(error instanceof LostDerivedFile)) return undefined;
    throw error;
  }
}
