import { Pins, pinsOn } from "../../src/catalog/pins/files.ts";
import { checkLeftovers } from "../../src/catalog/pins/leftovers.ts";
import { lowerPins, pinForward, pinNewBranch, unpinDropped } from "../../src/catalog/pins/rules.ts";
import { isPinName } from "../../src/catalog/state/tags.ts";
import { CatalogError } from "../../src/paimon/errors.ts";
import { stringifyJson } from "../../src/paimon/json.ts";
import { snapshot } from "./tables.ts";

const byId = (a, b) => a.id - b.id;
export const filesIn = (one) => one?.data ?? [];

/** A table in memory. The server's own rules move its pins, and engines delete its data files by Java's rules. */
export class BranchModel {
  /** `live` snapshots lead up to the head. A fast-forward can leave `stranded` ones below a gap. */
  readonly branches = new Map([["main", { live: [], stranded: [], tags: new Map() }]]);
  readonly deleted = new Set();
  private serial = 0;

  private files(name) {
    const { live, stranded, tags } = this.branches.get(name) ?? { live: [], stranded: [], tags: new Map() };
    return {
      onBranch: (other) => this.files(other),
      path: (_, tag) => `${name}/${tag}`,
      names: async () => [...tags.keys()],
      ids: async () => [...stranded, ...live].map(({ id }) => id),
      readEach: (_, names) => names.map((tag) => [tag, stringifyJson(tags.get(tag))]),
    };
  }

  private async pins() {
    const stored = await Promise.all(
      [...this.branches.keys()].map(async (name) => [name, await pinsOn(this.files(name))]),
    );
    return new Pins(this.files("main"), new Map(stored));
  }

  private apply(pins) {
    const at = (path) => [this.branches.get(path.split("/")[0]).tags, path.split("/")[1]];
    for (const step of pins.writes()) {
      const [tags, name] = at(step.path ?? step.to);
      tags.set(name, step.text ? JSON.parse(step.text) : at(step.from)[0].get(name));
    }
    for (const [tags, name] of pins.deleted().map(at)) tags.delete(name);
  }

  /** Keeps the snapshots and tags up to an id, adds others, and finds the last unbroken run. */
  private rewrite(name, keptId, added) {
    const branch = this.branches.get(name);
    const all = [...[...branch.stranded, ...branch.live].filter(({ id }) => id <= keptId), ...added];
    const start = all.findLastIndex(({ id }, at) => all[at - 1]?.id !== id - 1);
    Object.assign(branch, { stranded: all.slice(0, start), live: all.slice(start) });
    for (const tag of this.userTags(name)) if (branch.tags.get(tag).id > keptId) branch.tags.delete(tag);
  }

  userTags(name) {
    return [...this.branches.get(name).tags.keys()].filter((tag) => !isPinName(tag));
  }

  commit(name, removes) {
    const { live } = this.branches.get(name);
    const removed = filesIn(live.at(-1)).filter(removes);
    const data = [...filesIn(live.at(-1)).filter((file) => !removed.includes(file)), `f${this.serial++}`];
    live.push(snapshot((live.at(-1)?.id ?? 0) + 1, { commitIdentifier: 1, data, removed }));
  }

  async branch(source, base) {
    const [name, pins] = [`b${this.serial++}`, await this.pins()];
    this.branches.get(source).tags.set(name, base);
    await pinNewBranch(pins, source, name, base);
    this.branches.set(name, { live: [base], stranded: [], tags: new Map([[name, base]]) });
    this.apply(pins);
  }

  async rollBack(name, target) {
    const pins = await this.pins();
    lowerPins(pins, name, pins.of(target));
    this.apply(pins);
    this.rewrite(name, target.id, []);
  }

  async forward(target, source) {
    const [pins, from, to] = [await this.pins(), this.branches.get(source), this.branches.get(target)];
    const firstId = from.live[0].id;
    const kept = [...to.stranded, ...to.live].map(({ id }) => id).filter((id) => id < firstId);
    try {
      pinForward(pins, target, source, from.live.at(-1), await checkLeftovers(pins, target, source, firstId, kept));
    } catch (error) {
      if (error instanceof CatalogError) return;
      throw error;
    }
    this.apply(pins);
    this.rewrite(target, firstId - 1, from.live);
    for (const tag of this.userTags(source)) to.tags.set(tag, from.tags.get(tag));
  }

  async drop(name) {
    const pins = await this.pins();
    unpinDropped(pins, name);
    this.apply(pins);
    this.branches.delete(name);
  }

  /** The files that each snapshot removed go, unless the closest earlier tag has them. */
  expire(name, end) {
    const branch = this.branches.get(name);
    const tags = [...branch.tags.values()].sort(byId);
    for (const { id, removed } of branch.live.slice(1).filter(({ id }) => id <= end.id)) {
      const spared = filesIn(tags.findLast((tag) => tag.id < id));
      for (const file of removed) if (!spared.includes(file)) this.deleted.add(file);
    }
    branch.live = branch.live.filter(({ id }) => id >= end.id);
  }

  /** With the last tag of an expired snapshot go its files, unless a neighbour has them. */
  deleteTag(name, tagName) {
    const { live, stranded, tags } = this.branches.get(name);
    const tag = tags.get(tagName);
    tags.delete(tagName);
    const others = [...tags.values()].sort(byId);
    if ([...others, ...live, ...stranded].some(({ id }) => id === tag.id)) return;
    const right = others.find(({ id }) => id > tag.id && id <= live[0].id) ?? live[0];
    const spared = [...filesIn(others.findLast(({ id }) => id < tag.id)), ...filesIn(right)];
    for (const file of filesIn(tag)) if (!spared.includes(file)) this.deleted.add(file);
  }
}
