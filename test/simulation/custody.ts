import type { Process } from "./faults.ts";
import type { Branch, Table } from "./model.ts";
import type { SimulatedStorage } from "./storage.ts";
import type { World } from "./world.ts";

/** No acknowledged snapshot is deleted unless the owner was asked to. The model alone says who the owner is. */
export class Custody {
  /** False while the first deployment runs on a restored database that has not taken the warehouse over. */
  isOwner = true;
  /** Its database has gone back in time. */
  wasRestored = false;
  /** How long a dropped table must be kept. */
  retentionMs = 7 * 24 * 3_600_000;

  constructor(
    private readonly world: World,
    private readonly storage: SimulatedStorage,
    private readonly tables: readonly Table[],
  ) {
    storage.watchers.push((location, text, by) => this.checkChange(location, text, by));
  }

  /** An expired snapshot stays in the history, and is worth keeping only until its manifests have gone. */
  private isAcknowledged(branch: Branch, id: number, text: string): boolean {
    const version = branch.history.get(id);
    if (version?.text !== text) return false;
    return this.storage.files.has(`${branch.table.root}/manifest/${version.snapshot.baseManifestList}`);
  }

  private checkChange(location: string, text: string | undefined, by: Process): void {
    const { world } = this;
    const table = this.tables.find(({ root }) => root && location.startsWith(`${root}/`));
    const present = this.storage.files.get(location);
    if (!table || present === undefined || present === text) return;
    const [, root, id] = /^(.*)\/snapshot\/snapshot-(\d+)$/.exec(location) ?? [];
    const what = `${by.name} destroyed ${table.name}${location.slice(table.root.length)}`;
    // Whoever rescues a table removes the mark of its drop, and whoever fails to replace one takes its own lists back.
    const isOwnFile = location.includes("/.lakeward-") || (table.state !== "purged" && location.includes("/manifest/"));
    const isDestructive = id !== undefined || (text === undefined && !isOwnFile);
    world.check(!isDestructive || (this.isOwner && !by.isGuest), "only the owner", `${what}, and is not the owner.`);

    const branch = [...table.branches.values()].find((candidate) => candidate.root === root);
    if (!branch || !this.isAcknowledged(branch, Number(id), present)) return;
    const wasAsked = table.state === "purged" || branch.rewinding > 0 || branch.leaving > 0;
    world.check(wasAsked, "nothing deleted unasked", `${what}, which had been acknowledged.`);
    world.count("acknowledged snapshots deleted on request");
  }

  beginPurge(table: Table): void {
    const { world } = this;
    world.check(this.isOwner, "only the owner", `A restored database began to purge ${table.name}.`);
    world.check(table.state !== "live", "purge on evidence", `${table.name} was rescued, and is being purged.`);
    table.state = "purged";
  }

  /** The sweep has begun a purge that nobody asked for. */
  beginTimedPurge(table: Table): void {
    const early = table.droppedAt + this.retentionMs - this.world.now;
    const isDue = table.state !== "dropped" || early <= 0;
    this.world.check(isDue, "purge on evidence", `${table.name} is being purged ${early} ms before its time.`);
    this.beginPurge(table);
  }
}
