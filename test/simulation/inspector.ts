import { isDeepStrictEqual } from "node:util";
import { LEASE_MS } from "../../src/catalog/changes/lease.ts";
import { Custody } from "./custody.ts";
import type { SimulatedDatabase } from "./database.ts";
import { Deletions } from "./deletions.ts";
import type { Process } from "./faults.ts";
import { checkDataFiles } from "./maintenance/data-files.ts";
import type { Branch, Table } from "./model.ts";
import { type Statistics, statisticsOf, type Version } from "./snapshots.ts";
import type { SimulatedStorage } from "./storage.ts";
import type { World } from "./world.ts";

/** Compares storage and the database with the model. */
export class Inspector {
  readonly tables: Table[] = [];
  readonly custody: Custody;
  readonly deletions: Deletions;

  constructor(
    private readonly world: World,
    private readonly database: SimulatedDatabase,
    private readonly storage: SimulatedStorage,
  ) {
    this.custody = new Custody(world, storage, this.tables);
    this.deletions = new Deletions(world, storage, this.tables);
    storage.watchers.push((location, text, by) => this.checkChange(location, text, by));
  }

  /** Ascending. */
  ids(branch: Branch, folder: "snapshot" | "schema" = "snapshot"): number[] {
    const ids = this.storage.under(`${branch.root}/${folder}`).map((path) => Number(/-(\d+)$/.exec(path)?.[1]));
    return ids.filter(Number.isInteger).sort((a, b) => a - b);
  }

  text(branch: Branch, id: number): string | undefined {
    return this.storage.files.get(`${branch.root}/snapshot/snapshot-${id}`);
  }

  stored(branch: Branch, id: number): Version | undefined {
    return branch.table.versions.get(this.text(branch, id) ?? "");
  }

  hint(branch: Branch, name: "EARLIEST" | "LATEST"): number {
    return Number(this.storage.files.get(`${branch.root}/snapshot/${name}`) ?? 0);
  }

  /** As Java finds it. */
  earliest(branch: Branch): number {
    const hint = this.hint(branch, "EARLIEST");
    return this.text(branch, hint) ? hint : (this.ids(branch)[0] ?? 1);
  }

  hasManifests(table: Table, { snapshot }: Version): boolean {
    return this.storage.files.has(`${table.root}/manifest/${snapshot.baseManifestList}`);
  }

  /** A replica that was helped with its commit may still have a write on its way, until its lease would have ended. */
  private checkLateWrite(branch: Branch, id: number, what: string): void {
    const attempt = branch.table.attempts.find((candidate) => candidate === branch.history.get(id));
    const inTime = this.world.now <= (attempt?.landedAt ?? 0) + LEASE_MS;
    this.world.check(inTime, "whole history", `${what} of ${branch.address}.`);
    this.world.count("late writes of helped commits");
  }

  private checkChange(location: string, text: string | undefined, by: Process): void {
    const { world } = this;
    const table = this.tables.find(({ root }) => root && location.startsWith(`${root}/`));
    if (!table || table.state === "purged") return;
    const [, root, file = ""] = /^(.*)\/snapshot\/(LATEST|snapshot-\d+)$/.exec(location) ?? [];
    const branch = [...table.branches.values()].find((candidate) => candidate.root === root);
    if (!branch) return;
    const rewriting = branch.rewinding > 0 || branch.leaving > 0;

    if (file === "LATEST") {
      if (text === undefined) return;
      const newest = this.ids(branch).at(-1) ?? 0;
      world.check(Number(text) <= newest, "whole history", `LATEST of ${branch.address} is ${text}, past ${newest}.`);
      // To the owner, a guest that commits is one more engine that writes past it.
      if (by.isGuest) {
        table.hasDirectWriter = true;
        return;
      }
      // A commit writes its hint before it moves the head, so a late write can set LATEST back to the head itself.
      const reached = Math.max(branch.head?.id ?? 0, table.hasDirectWriter ? 0 : this.hint(branch, "LATEST"));
      if (Number(text) >= reached) return;
      branch.hintIsLate = true;
      if (!rewriting) this.checkLateWrite(branch, Number(text), `LATEST was set back to ${text} long after a commit`);
      return;
    }

    const id = Number(file.slice("snapshot-".length));
    const present = this.text(branch, id);
    const attempt = table.attempts.find((candidate) => candidate.text === text && candidate.branch === branch);
    if (attempt) attempt.published = true;
    if (rewriting || present === text) return;
    if (present !== undefined) {
      world.check(branch.expired.has(present), "exactly once", `${file} of ${branch.address} was destroyed.`);
    } else if (branch.expired.has(text ?? "") && attempt?.state === "landed") {
      this.checkLateWrite(branch, id, `The expired ${file} was written again, long after a commit`);
    } else if (attempt) {
      const mayLand = attempt.state === "open" && attempt.answer !== false;
      world.check(mayLand, "true answers", `${file} of ${branch.address} appeared, though refused or rolled back.`);
    }
  }

  checkStatistics(branch: Branch, head: Version, reported: Statistics): void {
    if (branch.table.figuresAreVoid) return;
    const { recordCount, fileSizeInBytes, fileCount } = reported;
    this.checkEqual(
      { recordCount, fileSizeInBytes, fileCount },
      statisticsOf(head.files),
      `statistics of ${branch.address}`,
    );
  }

  private checkEqual(found: unknown, expected: unknown, what: string): void {
    if (isDeepStrictEqual(found, expected)) return;
    this.world.check(
      false,
      "exactly once",
      `The ${what} are ${JSON.stringify(found)}, not ${JSON.stringify(expected)}.`,
    );
  }

  private checkRows(branch: Branch): void {
    const statistics = (row: string): string =>
      `json_build_object('recordCount', ${row}.record_count, 'fileSizeInBytes', ${row}.file_size_in_bytes, 'fileCount', ${row}.file_count)`;
    const [row] = this.database.rows<{ head: string | null; known: boolean; total: Statistics; partitions: object }>(
      `select head, figures = 'known' as known, ${statistics("b")} as total, (
         select coalesce(json_object_agg(p.name, ${statistics("p")}), '{}') from partitions p where branch_id = b.id
       ) as partitions from branches b where table_id = $1 and name = $2`,
      branch.table.id,
      branch.name,
    );
    const { head } = branch;
    this.world.check(
      row?.head === (head?.text ?? null),
      "exactly once",
      `${branch.address} has the head ${row?.head}.`,
    );
    if (!row?.known || !head || branch.table.figuresAreVoid) return;
    this.checkStatistics(branch, head, row.total);
    const partitions = head.files
      .filter(({ partition }) => partition !== "")
      .map(({ partition }) => [`dt=${partition}`, statisticsOf(head.files.filter((f) => f.partition === partition))]);
    this.checkEqual(row.partitions, Object.fromEntries(partitions), `partitions of ${branch.address}`);
  }

  private checkSchemas(branch: Branch): void {
    const stored = this.ids(branch, "schema").map((id) => {
      const { fields } = JSON.parse(this.storage.files.get(`${branch.root}/schema/schema-${id}`) ?? "");
      return fields.map(({ name }: { name: string }) => name);
    });
    this.checkEqual(stored, branch.schemas, `schema files of ${branch.address}`);
  }

  /** Holds at the instant at which any change to the branch is finalised, and at the end. */
  checkBranch(branch: Branch): void {
    const whole = (holds: boolean, what: string): void =>
      this.world.check(holds, "whole history", `${branch.address}, whose head is ${branch.head?.id}, ${what}.`);
    const headId = branch.head?.id ?? 0;
    const ids = this.ids(branch);
    whole((ids.at(-1) ?? 0) === (branch.unadopted.at(-1)?.id ?? headId), `has the snapshot files ${ids}`);
    // A hint that is merely behind does no harm, and a direct writer's can always cross the server's.
    whole(
      branch.hintIsLate || branch.table.hasDirectWriter || this.hint(branch, "LATEST") === headId,
      "has another LATEST",
    );
    whole(this.hint(branch, "EARLIEST") <= headId, "has a higher EARLIEST");
    for (let id = this.earliest(branch); id <= headId; id++) {
      const text = this.text(branch, id);
      whole(text !== undefined, `has a gap at ${id}`);
      whole(text === branch.history.get(id)?.text, `has another snapshot ${id}`);
    }
    this.checkSchemas(branch);
    this.checkRows(branch);
    checkDataFiles(this.world, this.storage, branch);
    branch.isBehind = false;
  }

  /** Holds once faults have stopped and the sweep has run. */
  checkAtRest(table: Table): void {
    const { world } = this;
    this.deletions.checkAtRest(table);
    const [row] = this.database.rows<{ holder: unknown; blocker: string | null }>(
      "select holder, purge_blocker as blocker from tables join objects using (id) where name = $1",
      table.name,
    );
    if (table.state === "purged" && table.isWrittenSinceDrop && row?.blocker?.includes("written since")) return;
    if (table.state === "purged" || table.state === "planned") {
      // One that has been renamed keeps its directory.
      const formerBearer = this.tables.find((other) => other !== table && other.root.includes(`/${table.name}-`));
      const left = [...this.storage.files.keys()].filter(
        (location) => location.includes(`/${table.name}-`) && !(formerBearer && location.startsWith(formerBearer.root)),
      );
      world.check(!row && left.length === 0, "recovery", `${table.name} is not wholly gone: ${left}.`);
      return;
    }
    world.check(row?.holder === null, "recovery", `${table.name} is still held.`);
    for (const { state, published, id } of table.attempts) {
      world.check(!published || state !== "open", "exactly once", `A snapshot ${id} was readable, yet never landed.`);
    }
    const folders = this.storage.under(`${table.root}/branch`).map((path) => /\/branch-(\w+)\//.exec(path)?.[1]);
    this.checkEqual([...new Set(["main", ...folders])].sort(), [...table.branches.keys()].sort(), "branch folders");
    for (const branch of table.branches.values()) {
      branch.hintIsLate = false;
      this.checkBranch(branch);
      for (const id of this.ids(branch)) {
        const version = this.stored(branch, id);
        const isDead = version && branch.expired.has(version.text) && !this.hasManifests(table, version);
        world.check(!isDead, "whole history", `The expired snapshot ${id} of ${branch.address} is back for good.`);
      }
    }
  }
}
