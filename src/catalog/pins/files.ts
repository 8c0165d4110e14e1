import { stringifyJson } from "../../paimon/json.ts";
import type { Snapshot } from "../../paimon/snapshot.ts";
import { forEachLimited } from "../../storage/concurrency.ts";
import { OBJECT_CALLS_AT_ONCE } from "../../storage/small-files.ts";
import { deletionsInAnyOrder, type Put, type Step, together } from "../changes/intent.ts";
import type { CatalogScope } from "../core/context.ts";
import { branchIds } from "../state/branches.ts";
import { type BranchFiles, filesOf } from "../state/files.ts";
import { fingerprintOf } from "../state/head.ts";
import { missingFiles } from "../state/missing-files.ts";
import type { TableState } from "../state/table.ts";
import { isPinName, PIN_NAME } from "../state/tags.ts";

// Branches share data files, but Java's expiry looks at one branch: it spares only the files of that branch's closest
// earlier tag. Engines delete tags without asking us. So a snapshot that two branches share is pinned: it gets a tag
// of our own, without retention, on both. Storage is the only record of pins.

export interface Pin {
  /** The tag's name. Ids are reused, so it holds the snapshot's fingerprint too. */
  readonly name: string;
  readonly id: number;
}

export function pinOf(snapshot: Snapshot): Pin {
  return { name: `lakeward-pin-${snapshot.id}-${fingerprintOf(snapshot).slice(0, 12)}`, id: Number(snapshot.id) };
}

export async function pinsOn(files: BranchFiles): Promise<Pin[]> {
  return (await files.names("tag")).filter(isPinName).map((name) => ({ name, id: Number(PIN_NAME.exec(name)?.[1]) }));
}

export function includes(pins: readonly Pin[], { name }: Pin): boolean {
  return pins.some((pin) => pin.name === name);
}

/** Which branch of a table holds which pin. A plan edits this, and then asks for the steps that make it so. */
export class Pins {
  private readonly planned: Map<string, readonly Pin[]>;
  private readonly texts = new Map<string, string>();

  constructor(
    readonly files: BranchFiles,
    private readonly stored: ReadonlyMap<string, readonly Pin[]>,
  ) {
    this.planned = new Map(stored);
  }

  /**
   * Refuses while a branch's files are missing, which would look as if it needed no pin.
   */
  static async read(scope: CatalogScope, state: TableState): Promise<Pins> {
    const files = filesOf(scope, state);
    const names = [...(await branchIds(scope, state)).keys()];
    const stored = new Map(names.map((name): [string, Pin[]] => [name, []]));
    const readBranch = async (name: string): Promise<void> => {
      const branch = files.onBranch(name);
      const pins = await pinsOn(branch);
      stored.set(name, pins);
      if (pins.length > 0 || (await branch.ids("schema")).length > 0) return;
      throw missingFiles(
        { ...state, branch: { ...state.branch, name } },
        `${branch.prefix}schema/ holds no schema file`,
      );
    };
    await forEachLimited(names, readBranch, files.store.isObjectStore ? OBJECT_CALLS_AT_ONCE : undefined);
    return new Pins(files, stored);
  }

  branches(): string[] {
    return [...this.planned.keys()];
  }

  /** Ascending. */
  on(branch: string): Pin[] {
    return (this.planned.get(branch) ?? []).toSorted((a, b) => a.id - b.id);
  }

  holders(pin: Pin): string[] {
    return [...this.planned].flatMap(([branch, pins]) => (includes(pins, pin) ? [branch] : []));
  }

  /** The pin of a snapshot, ready to be added even if no branch holds it yet. */
  of(snapshot: Snapshot): Pin {
    const pin = pinOf(snapshot);
    this.texts.set(pin.name, stringifyJson(snapshot));
    return pin;
  }

  add(branch: string, pin: Pin): void {
    if (!includes(this.on(branch), pin)) this.planned.set(branch, [...this.on(branch), pin]);
  }

  remove(branch: string, { name }: Pin): void {
    this.planned.set(
      branch,
      this.on(branch).filter((pin) => pin.name !== name),
    );
  }

  /** For a branch whose whole folder goes. */
  forget(branch: string): void {
    this.planned.delete(branch);
  }

  private path(branch: string, { name }: Pin): string {
    return this.files.onBranch(branch).path("tag", name);
  }

  private write(branch: string, pin: Pin): Put {
    const text = this.texts.get(pin.name);
    if (text !== undefined) return { do: "write", path: this.path(branch, pin), text };
    const [holder] = [...this.stored].find(([, pins]) => includes(pins, pin)) ?? [];
    if (holder === undefined) throw new Error(`No branch holds ${pin.name}.`);
    return { do: "copy", from: this.path(holder, pin), to: this.path(branch, pin) };
  }

  added(branch: string): Pin[] {
    return (this.planned.get(branch) ?? []).filter((pin) => !includes(this.stored.get(branch) ?? [], pin));
  }

  /** These go before any step that deletes a pin, since they may copy it. */
  writes(): Put[] {
    return together(this.branches().flatMap((branch) => this.added(branch).map((pin) => this.write(branch, pin))));
  }

  /** Paths. */
  deleted(): string[] {
    return [...this.planned].flatMap(([branch, pins]) =>
      (this.stored.get(branch) ?? []).filter((pin) => !includes(pins, pin)).map((pin) => this.path(branch, pin)),
    );
  }

  deletions(): Step[] {
    return deletionsInAnyOrder(this.deleted());
  }
}
