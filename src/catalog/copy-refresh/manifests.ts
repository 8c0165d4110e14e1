import { readEntries, readRecords } from "../../paimon/manifest/entries.ts";
import { readManifestEntry, readManifestMeta } from "../../paimon/manifest/records.ts";
import { manifestFile, manifestListFile } from "../../paimon/manifest/write.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import type { Snapshot } from "../../paimon/snapshot.ts";
import type { Services } from "../core/services.ts";
import type { Published } from "../state/copies.ts";
import type { BranchFiles } from "../state/files.ts";
import { manifestReader } from "../statistics/read.ts";

/** A manifest of fewer entries is merged with its neighbours, so that a copy never has many. */
const LEAST_ENTRIES = 1_000;
const MOST_ENTRIES = 4_000;

/**
 * Writes one manifest list of a copy. Its manifests name live files only: an entry that deletes a file would keep that
 * file's lowest and highest values where readers find them.
 */
export class ListWriter {
  readonly totals: Published["totals"] = { recordCount: 0, fileCount: 0, fileSizeInBytes: 0, lastFileCreationTime: 0 };
  /** How many files it has been told to leave out. */
  leftOut = 0;
  private readonly listed: unknown[] = [];
  private readonly pending: unknown[] = [];

  constructor(
    private readonly services: Services,
    private readonly files: BranchFiles,
    private readonly schema: StoredSchema,
  ) {}

  /**
   * Adds those of a snapshot's files that are in the wanted partitions.
   * @param isOurs This class wrote its manifests, so those that lose nothing can stay.
   */
  async add(snapshot: Snapshot, isWanted: (partition: Uint8Array) => boolean, isOurs: boolean): Promise<void> {
    const [read, avro] = [manifestReader(this.files), this.services.readAvro];
    for (const list of [snapshot.baseManifestList ?? "", snapshot.deltaManifestList ?? ""]) {
      for await (const listed of readRecords(list, await read(list), avro, (record) => record)) {
        const meta = readManifestMeta(listed);
        const kept: unknown[] = [];
        for await (const entry of readEntries([meta], read, avro, (record) => record))
          if (this.count(entry, isWanted)) kept.push(entry);
        if (isOurs && kept.length >= LEAST_ENTRIES && kept.length === Number(meta.entryCount)) this.listed.push(listed);
        else for (const entry of kept) if (this.pending.push(entry) === MOST_ENTRIES) await this.flush();
      }
    }
  }

  async finish(): Promise<{ name: string; size: number }> {
    await this.flush();
    // A session that has another directory open looks for the list there, and its error shows nothing but the path.
    const name = `manifest-list-${this.services.newId()}-if-missing-refresh-the-table-or-start-a-new-session`;
    const content = await manifestListFile(this.listed);
    await this.write(name, content);
    return { name, size: content.length };
  }

  private count(entry: unknown, isWanted: (partition: Uint8Array) => boolean): boolean {
    const { added, partition, rowCount, fileSize, creationTime } = readManifestEntry(entry);
    if (!added || !isWanted(partition)) {
      this.leftOut++;
      return false;
    }
    const { totals } = this;
    totals.recordCount += Number(rowCount);
    totals.fileSizeInBytes += Number(fileSize);
    totals.fileCount++;
    totals.lastFileCreationTime = Math.max(totals.lastFileCreationTime, Number(creationTime));
    return true;
  }

  private async flush(): Promise<void> {
    if (this.pending.length === 0) return;
    const name = `manifest-${this.services.newId()}-0`;
    const { content, listed } = await manifestFile(name, this.schema, this.pending.splice(0));
    await this.write(name, content);
    this.listed.push(listed);
  }

  private write(name: string, content: Uint8Array): Promise<void> {
    return this.files.store.write(`${this.files.root}/manifest/${name}`, content);
  }
}
