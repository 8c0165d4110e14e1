import type { Entry } from "./audit.ts";
import type { Table } from "./model.ts";
import type { SimulatedStorage } from "./storage.ts";
import type { World } from "./world.ts";

interface Deletion {
  readonly table: Table;
  /** Relative to the table's directory. */
  readonly path: string;
  readonly branch: string;
  /** Relative to the branch's. */
  readonly file: string;
}

/** Whether an entry about the table accounts for the deletion. `isHere`: it names the branch too. */
type Coverage = (deletion: Deletion, detail: Entry["detail"], isHere: boolean) => boolean;

function lists(list: unknown, item: string): boolean {
  return Array.isArray(list) && list.includes(item);
}

function idIn(folder: string, file: string): number {
  return Number(new RegExp(`^${folder}/${folder}-(\\d+)$`).exec(file)?.[1]);
}

const COVERAGE: Record<string, Coverage> = {
  rollbackTable: ({ path, file }, { to, deletedTags, deletedPins }, isHere) =>
    lists(deletedPins, path) ||
    (isHere && (idIn("snapshot", file) > Number(to) || lists(deletedTags, file.replace("tag/tag-", "")))),
  // It removes the hint, and tags that the source has too, only to write them again.
  forwardBranch: ({ path, file }, { replacedFrom, deletedPins }, isHere) =>
    lists(deletedPins, path) || (isHere && !(idIn("snapshot", file) < Number(replacedFrom))),
  rollbackSchema: ({ file }, _, isHere) => isHere && file.startsWith("schema/"),
  dropBranch: ({ path, branch }, detail) => branch === detail.branch || lists(detail.deletedPins, path),
  renameBranch: ({ branch }, detail) => branch === detail.branch,
  undoLateWrites: ({ path }, { deleted }) => lists(deleted, path),
  deleteTableFiles: () => true,
};

/** Guarantee 10: follows each file that a replica deletes in a table, until an audit entry accounts for it. */
export class Deletions {
  private unexplained: Deletion[] = [];
  private readonly staged = new Set<string>();

  constructor(
    private readonly world: World,
    private readonly storage: SimulatedStorage,
    private readonly tables: readonly Table[],
  ) {
    storage.watchers.push((location, text) => this.watch(location, text));
  }

  private watch(location: string, text: string | undefined): void {
    const table = this.tables.find(({ root }) => root && location.startsWith(`${root}/`));
    if (!table) return;
    const path = location.slice(table.root.length + 1);
    if (text !== undefined) {
      if (path.startsWith("manifest/")) this.staged.add(location);
      return;
    }
    if (path.startsWith(".lakeward-dropped-") || this.isUnusedList(location, path)) return;
    const [, branch = "main", file = path] = /^branch\/branch-(\w+)\/(.*)$/.exec(path) ?? [];
    this.unexplained.push({ table, path, branch, file });
  }

  /** An empty list that the server wrote for a replace, and takes back before any snapshot refers to it. */
  private isUnusedList(location: string, path: string): boolean {
    const name = path.slice("manifest/".length);
    return this.staged.has(location) && ![...this.storage.files.values()].some((text) => text.includes(name));
  }

  explain({ operation, resource, detail }: Entry): void {
    const [, name, branch = "main"] = /^(?:default\.)?(\w+?)(?:\$branch_(\w+))?$/.exec(resource) ?? [];
    this.unexplained = this.unexplained.filter((deletion) => {
      const isCovered =
        deletion.table.name === name && COVERAGE[operation]?.(deletion, detail, deletion.branch === branch);
      if (isCovered) this.world.count("deletions found in the audit log");
      return !isCovered;
    });
  }

  checkAtRest(table: Table): void {
    const paths = this.unexplained.filter((deletion) => deletion.table === table).map(({ path }) => path);
    this.world.check(paths.length === 0, "audited deletions", `No entry tells of ${paths} in ${table.name}.`);
  }
}
