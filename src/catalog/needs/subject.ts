import type { Consumer, Snapshot } from "../../generated/types.ts";
import { CatalogError } from "../../paimon/errors.ts";
import { type AvroReader, listManifests, type ManifestMeta } from "../../paimon/manifest/index.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import type { CatalogScope } from "../core/context.ts";
import { type ConsumerFiles, readConsumerFiles } from "../history/consumers.ts";
import { type BranchFiles, filesOf, startOfLastRun } from "../state/files.ts";
import { parseWhole } from "../state/missing-files.ts";
import { schemaOf, type TableState } from "../state/table.ts";
import { manifestReader } from "../statistics/read.ts";

function once<T>(read: () => Promise<T>): () => Promise<T> {
  let reading: Promise<T> | undefined;
  return () => (reading ??= read());
}

/** One branch at one moment, as the rules see it. Each file is read when a rule first asks for it, and only once. */
export class Subject {
  readonly files: BranchFiles;
  readonly schema: StoredSchema;
  readonly head: Snapshot | undefined;
  private readonly snapshots = new Map<number, Promise<Snapshot | undefined>>();

  /** @param now On the database's clock. */
  constructor(
    readonly scope: CatalogScope,
    readonly state: TableState,
    readonly now: number,
  ) {
    this.files = filesOf(scope, state);
    this.schema = schemaOf(state.branch);
    this.head = state.branch.head === null ? undefined : parseSnapshotFile(state.branch.head);
    this.snapshots.set(state.branch.headId, Promise.resolve(this.head));
  }

  readonly consumerFiles: () => Promise<ConsumerFiles> = once(() => readConsumerFiles(this.files));

  readonly consumers = async (): Promise<Consumer[]> => (await this.consumerFiles()).consumers;

  /** Ascending. */
  readonly snapshotIds: () => Promise<number[]> = once(() => this.files.ids("snapshot"));

  /** Those that the head names, or why its lists cannot be read. */
  readonly manifests: () => Promise<ManifestMeta[] | CatalogError> = once(() => this.fromManifests(listManifests));

  /** A fault of the manifests is returned; a fault of storage is thrown. */
  async fromManifests<Item>(
    collect: (head: Snapshot, read: (name: string) => Promise<Uint8Array>, avro: AvroReader) => Promise<Item[]>,
  ): Promise<Item[] | CatalogError> {
    try {
      return this.head ? await collect(this.head, manifestReader(this.files), this.scope.services.readAvro) : [];
    } catch (error) {
      if (error instanceof CatalogError) return error;
      throw error;
    }
  }

  /** Where the unbroken history begins. */
  async earliestId(): Promise<number> {
    const { headId } = this.state.branch;
    return startOfLastRun((await this.snapshotIds()).filter((id) => id <= headId)) ?? headId;
  }

  snapshot(id: number): Promise<Snapshot | undefined> {
    const reading =
      this.snapshots.get(id) ?? this.files.read("snapshot", id).then((text) => parseWhole(text, parseSnapshotFile));
    this.snapshots.set(id, reading);
    return reading;
  }

  /** When a snapshot was made. One that has just expired counts as old. */
  async timeOf(id: number): Promise<number> {
    return Number((await this.snapshot(id))?.timeMillis ?? 0);
  }

  /** The first snapshot in [from, to) that was made at or after `time`, or else `to`. By binary search. */
  async firstSince(time: number, from: number, to: number): Promise<number> {
    if (from >= to || (await this.timeOf(from)) >= time) return Math.min(from, to);
    let [older, newer] = [from, to];
    while (newer - older > 1) {
      const middle = Math.floor((older + newer) / 2);
      if ((await this.timeOf(middle)) >= time) newer = middle;
      else older = middle;
    }
    return newer;
  }
}
