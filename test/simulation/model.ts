import type { CommitTableRequest } from "../../src/generated/types.ts";
import type { Version } from "./snapshots.ts";

// What should be true. The model knows nothing of intents, leases or receipts.

/** One try of a writer to commit. */
export interface Attempt extends Version {
  readonly request: CommitTableRequest;
  readonly branch: Branch;
  /** When its writer asked for the head that it is built on. */
  readonly begunAt: number;
  /** `undone`: it landed, and a rollback or fast-forward then took it away. */
  state: "open" | "landed" | "undone";
  landedAt?: number;
  /** It was undone, and a fast-forward or a rollback to a tag has since put it back. Either answer is then true. */
  broughtBack?: boolean;
  answer?: boolean;
  /** Its file has been on storage, where a reader may have consumed it. */
  published?: boolean;
  /** The database that answered it has been replaced by a backup. */
  isForgotten?: boolean;
  /** When a replica last worked on a copy of it; never ending, if that replica died. */
  busyUntil: number;
}

export class Branch {
  /** By id, expired ones included. */
  history = new Map<number, Version>();
  /** Every head that it has had, in order. */
  readonly heads: (Version | undefined)[] = [undefined];
  /** The texts of the snapshot files that clients have expired. */
  readonly expired = new Set<string>();
  /** Snapshots that an engine has written straight to storage, and that the server has yet to notice. */
  readonly unadopted: Version[] = [];
  /** Rollbacks and fast-forwards that may yet be applied to it. */
  rewinding = 0;
  /** Drops and renames that may yet be. */
  leaving = 0;
  /** A helped commit's late write has set LATEST back. */
  hintIsLate = false;
  /** The database has gone back in time, and has not caught up with this branch since. */
  isBehind = false;

  constructor(
    readonly table: Table,
    public name: string,
    /** The column names of each schema, by its id. */
    public schemas: string[][],
  ) {}

  get head(): Version | undefined {
    return this.heads.at(-1);
  }

  /** As it is named in a URL. */
  get address(): string {
    return this.name === "main" ? this.table.name : `${this.table.name}$branch_${this.name}`;
  }

  get root(): string {
    return this.name === "main" ? this.table.root : `${this.table.root}/branch/branch-${this.name}`;
  }

  get isLive(): boolean {
    return this.table.branches.get(this.name) === this && this.table.state === "live";
  }

  moveTo(head: Version): void {
    this.history.set(head.id, head);
    this.heads.push(head);
  }

  /** Takes away every snapshot from an id on, but for those in `replacement`. */
  replaceFrom(firstId: number, replacement: readonly Version[]): void {
    const former = this.history;
    this.history = new Map([...former].filter(([id]) => id < firstId));
    for (const version of replacement) this.history.set(version.id, version);
    for (const attempt of this.table.attempts) {
      const isGone = former.get(attempt.id) === attempt && this.history.get(attempt.id) !== attempt;
      if (attempt.branch !== this) continue;
      if (isGone) attempt.state = "undone";
      else if (attempt.state === "undone" && replacement.includes(attempt)) attempt.broughtBack = true;
    }
  }
}

export const COLUMNS = ["id", "dt"];
/** How many snapshots a maintained table keeps. */
export const RETAINED = 2;

export class Table {
  id = "";
  root = "";
  state: "planned" | "live" | "dropped" | "purged" = "planned";
  readonly main: Branch = new Branch(this, "main", [COLUMNS]);
  readonly branches = new Map([["main", this.main]]);
  /** No name is used twice, so one map serves all branches. */
  readonly tags = new Map<string, Version>();
  readonly attempts: Attempt[] = [];
  /** By the text of their files. */
  readonly versions = new Map<string, Version>();
  /** A commit without a base uuid has got past the fence (see `isBeyondFence`), so the statistics cannot be right. */
  figuresAreVoid = false;
  hasDirectWriter = false;
  /** A second deployment has committed to it since it was dropped, which must stop a purge that has yet to delete. */
  isWrittenSinceDrop = false;
  /** When it was last dropped. */
  droppedAt = 0;
  /** Where the mark of that drop belongs. */
  dropMark = "";
  /** Its commits are dated some days back, and add several files. */
  isAgeing = false;
  /** The locations of the data files that are old enough for orphan clean-up. */
  oldFiles: readonly string[] = [];

  constructor(
    public name: string,
    readonly partitioned: boolean,
    /** Jobs run on it, and its data files are on storage. */
    readonly isMaintained = false,
  ) {}

  get isBeingRewritten(): boolean {
    return [...this.branches.values()].some(({ rewinding, leaving }) => rewinding + leaving > 0);
  }
}
