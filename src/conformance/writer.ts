import type { CommitTableRequest, PartitionStatistics, Schema, Snapshot } from "../generated/types.ts";
import { TEXT } from "./pattern.ts";
import type { Probe } from "./probe.ts";
import { files, newTable, same, snapshot } from "./samples.ts";

/** Commits to one branch as a Paimon 2.0 client does. */
export class Writer {
  constructor(
    readonly table: Probe,
    readonly tableId: string,
    public head?: Snapshot,
  ) {}

  /** The request for the snapshot after the head. */
  next(changes: Partial<Snapshot> = {}, statistics: PartitionStatistics[] = [files(1)]): CommitTableRequest {
    return {
      tableId: this.tableId,
      baseSnapshotUuid: this.head?.uuid ?? null,
      snapshot: snapshot(Number(this.head?.id ?? 0) + 1, changes),
      statistics,
    };
  }

  async commit(body = this.next()): Promise<Snapshot> {
    await this.table.call("commitTable", { body }, { success: true });
    this.head = body.snapshot;
    return body.snapshot;
  }

  async lose(body: CommitTableRequest): Promise<void> {
    await this.table.call("commitTable", { body }, { success: false });
  }

  /** Expects the server's latest snapshot to be this one, and builds on it from now on. */
  async expectHead(head: Snapshot, totals: object = {}): Promise<void> {
    await this.table.call("getLatestSnapshot", {}, { snapshot: { snapshot: same(head), ...totals } });
    this.head = head;
  }

  onBranch(branch: string, head?: Snapshot): Writer {
    return new Writer(this.table.at({ table: `${this.table.table}$branch_${branch}` }), this.tableId, head);
  }

  async tag(tagName: string, snapshotId: number | null = null, timeRetained: string | null = null): Promise<void> {
    await this.table.call("createTag", { body: { tagName, snapshotId, timeRetained } });
  }
}

/** A writer of a new, empty table. */
export async function newWriter(probe: Probe, schema: Partial<Schema> = {}, name?: string): Promise<Writer> {
  const table = await newTable(probe, schema, name);
  return new Writer(table, (await table.call("getTable", {}, { id: TEXT })).id);
}
