import { LEASE_MS } from "../../src/catalog/intents/lease.ts";
import type { Call } from "./cluster.ts";
import { commitCall, latestCall } from "./commits.ts";
import { expire } from "./expiry.ts";
import type { Faults } from "./faults.ts";
import { type Branch, Table } from "./model.ts";
import { createTable, dropTable, OPERATIONS, purgeTable, restoreTable } from "./operations.ts";
import type { Profile } from "./profiles.ts";
import type { Stage } from "./stage.ts";
import { Writer } from "./writer.ts";

/** The chance of a fault at each read; a step that changes something has six times as much. */
const FAULT_RATES = [0, 0.004, 0.01, 0.01, 0.025];
const RATE_BESIDE_LATE_WRITES = 0.002;
/** The longest pause of a client between two things that it does. */
const PACES_MS = [30, 300, 3_000];
const SWEEP_EVERY_MS = 5_000;
/** By then every delayed message has arrived, and every lease taken meanwhile has ended. */
const QUIET_AFTER_MS = 90_000;
const PROMPTLY_MS = 500;
const JUST_UNDER_AN_HOUR_MS = 3_590_000;

/** One schedule: clients at work among faults, then calm, and then a look at everything. */
class Story {
  private readonly pace: number;
  private names = 0;
  private isBusy = true;

  constructor(
    private readonly stage: Stage,
    private readonly faults: Faults,
    private readonly profile: Profile,
  ) {
    this.pace = stage.world.random.pick(PACES_MS);
  }

  private pause(): Promise<void> {
    return this.stage.world.sleep(this.stage.world.random.duration(this.pace));
  }

  private newWriter(): Writer {
    return new Writer(this.stage, `w${++this.names}`, this.stage.world.random.chance(0.5));
  }

  private someBranch(table: Table): Branch {
    const { random } = this.stage.world;
    return random.chance(0.3) ? table.main : random.pick([...table.branches.values()]);
  }

  /** Java's HTTP layer sends any request again after a 503. */
  private async send(call: Call | undefined): Promise<void> {
    if (!call || (await this.stage.cluster.send(call)).status !== 503) return;
    await this.stage.world.sleep(1_000);
    await this.stage.cluster.send(call);
  }

  private async newTable(): Promise<Table> {
    const table = new Table(`t${++this.names}`, this.stage.world.random.chance(0.6));
    this.stage.inspector.tables.push(table);
    await this.send(createTable(this.stage, table));
    return table;
  }

  private async write(table: Table, commits: number): Promise<void> {
    const writer = this.newWriter();
    const { random } = this.stage.world;
    const thinkFor = random.pick([1, this.pace, 100 + 2 * this.pace]);
    for (let done = 0; done < commits; done++) {
      await this.pause();
      const lurks = this.profile.lurkers && random.chance(0.7);
      await writer.commit(this.someBranch(table), thinkFor, lurks ? 500 + 2 * this.pace : 0);
    }
  }

  /** Commits between its operations, so that they have something to work on and ids get reused. */
  private async operate(table: Table, operations: number): Promise<void> {
    const { random } = this.stage.world;
    const writer = this.newWriter();
    for (let done = 0; done < operations; done++) {
      await this.pause();
      const target = this.someBranch(table);
      const calls = this.profile.mix.flatMap((operation) => operation(this.stage, target, `n${++this.names}`) ?? []);
      if (calls.length > 0) await this.send(random.pick(calls));
      if (calls.length === 0 || random.chance(0.7))
        await writer.commit(random.chance(0.6) ? target : this.someBranch(table));
    }
  }

  private async writeDirectly(table: Table): Promise<void> {
    const { world, cluster, inspector } = this.stage;
    const { main } = table;
    const writer = this.newWriter();
    cluster.onAdoption = (snapshotId) => {
      const adopted = main.unadopted.splice(0, main.unadopted.findIndex(({ id }) => id === snapshotId) + 1);
      world.check(adopted.length > 0, "whole history", `Snapshot ${snapshotId} was adopted, but not written directly.`);
      world.count("applied: adoptFromStorage");
      for (const version of adopted) main.moveTo(version);
      inspector.checkBranch(main);
    };
    for (let done = 0; done < 3; done++) {
      await world.sleep(world.random.between(0, 50 + this.pace));
      if (table.state === "live") writer.commitDirectly(main);
    }
  }

  private async discard(table: Table): Promise<void> {
    const { world } = this.stage;
    await world.sleep(world.random.between(0, 200 + 3 * this.pace));
    await this.send(dropTable(table));
    await this.pause();
    await this.send(world.random.chance(0.75) ? restoreTable(table) : purgeTable(table));
  }

  private async keepSweeping(): Promise<void> {
    const { world, cluster } = this.stage;
    for (;;) {
      await world.sleep(world.random.between(1, 2 * SWEEP_EVERY_MS));
      if (!this.isBusy) return;
      void cluster.sweep();
    }
  }

  /** Gives the table a past to roll back, and a branch to fast-forward. */
  private async prepare(table: Table): Promise<void> {
    const { mix } = this.profile;
    if (!mix.includes(OPERATIONS.rollBack) && !mix.includes(OPERATIONS.forward)) return;
    const writer = this.newWriter();
    for (let commits = this.stage.world.random.between(2, 3); commits > 0; commits--) await writer.commit(table.main);
    if (!mix.includes(OPERATIONS.forward)) return;
    for (const operation of [OPERATIONS.tag, OPERATIONS.branch])
      await this.send(operation(this.stage, table.main, `n${++this.names}`));
    const side = [...table.branches.values()].at(-1) ?? table.main;
    for (let commits = this.stage.world.random.between(0, 3); commits > 0; commits--) await writer.commit(side);
  }

  private async stir(table: Table): Promise<void> {
    const { world, storage } = this.stage;
    const { random } = world;
    await this.prepare(table);
    this.faults.rate = this.profile.lateWrites ? RATE_BESIDE_LATE_WRITES : random.pick(FAULT_RATES);
    this.faults.lateWrites = this.profile.lateWrites ?? false;
    void this.keepSweeping();
    table.hasDirectWriter = this.profile.directWriter ?? false;
    if (!table.hasDirectWriter && random.chance(0.5)) {
      const [retained, eagerness] = [random.between(1, 3), random.pick([0.02, 0.1])];
      // Expiry comes right after a replica's write, which is when it can get between two steps of a change.
      storage.watchers.push(() => {
        const isRewinding = [...table.branches.values()].some(({ rewinding, leaving }) => rewinding + leaving > 0);
        if (!this.isBusy || !random.chance(isRewinding ? 0.2 : eagerness)) return;
        world.after(0, () => {
          for (const each of table.branches.values()) if (random.chance(0.7)) expire(this.stage, each, retained);
        });
      });
    }
    await Promise.all([
      ...Array.from({ length: random.between(1, 3) }, () => this.write(table, random.between(2, 3))),
      this.operate(table, random.between(3, 7)),
      random.chance(0.2) && this.operate(table, 2),
      table.hasDirectWriter && this.writeDirectly(table),
      random.chance(0.2) && this.discard(table),
      random.chance(0.15) && this.newTable(),
    ]);
  }

  private async stall(table: Table): Promise<void> {
    const { world, storage, cluster } = this.stage;
    const bystander = await this.newTable();
    const writer = this.newWriter();
    storage.stalled = table.root;
    const stalled = Promise.all([this.write(table, 1), this.write(table, 1), this.operate(table, 1)]);
    for (let done = 0; done < 4; done++) {
      await world.sleep(world.random.between(0, 8_000));
      void cluster.sweep();
      const began = world.now;
      const isPrompt = (await writer.commit(bystander.main)) && world.now - began <= PROMPTLY_MS;
      world.check(isPrompt, "isolation", `A commit to ${bystander.name} took ${world.now - began} ms, or failed.`);
    }
    await stalled;
  }

  private async sweepUp(): Promise<void> {
    // One sweep finishes an intent, the next waits out late writes, and the last clears up after them.
    for (let round = 0; round < 3; round++) {
      await this.stage.cluster.sweep();
      await this.stage.world.sleep(LEASE_MS + 1);
      if (
        this.stage.database.rows("select from tables where holder is not null or strays_until is not null").length === 0
      )
        return;
    }
  }

  private async checkService(table: Table): Promise<void> {
    const { world, cluster, inspector } = this.stage;
    // The first request finishes whatever is pending, which may add or remove a branch.
    await cluster.send(latestCall(this.stage, table.main));
    for (const target of [...table.branches.values()]) {
      const { head } = target;
      const fileCount = (await cluster.send(latestCall(this.stage, target))).body?.snapshot.fileCount;
      const isKnown = fileCount !== -1 || !head || !inspector.hasManifests(table, head);
      world.check(isKnown, "recovery", `The figures of ${target.address} stay unknown.`);
      world.check(await this.newWriter().commit(target), "recovery", `${target.address} takes no commit.`);
    }
  }

  private async checkResends(table: Table): Promise<void> {
    const { world, cluster } = this.stage;
    for (const attempt of table.attempts) {
      const isDecided = attempt.state !== "open" || attempt.answer === false;
      if (!isDecided || !attempt.branch.isLive || !world.random.chance(0.25)) continue;
      const { status } = await cluster.send(commitCall(this.stage, attempt, attempt.branch.address));
      world.check(status === 200, "true answers", `A resend of ${attempt.snapshot.deltaManifestList} got ${status}.`);
    }
  }

  async play(): Promise<void> {
    const { world, storage, inspector, cluster } = this.stage;
    const began = world.now;
    const table = await this.newTable();
    await (this.profile.stall ? this.stall(table) : this.stir(table));

    world.note("faults stop");
    this.isBusy = false;
    this.faults.rate = 0;
    this.faults.lateWrites = false;
    storage.stalled = undefined;
    await world.sleep(QUIET_AFTER_MS);
    // Either the sweep alone or requests alone must be enough.
    if (world.random.chance(0.5)) {
      await this.sweepUp();
      for (const each of inspector.tables) inspector.checkAtRest(each);
    }
    if (table.state === "dropped") await this.send(restoreTable(table));
    if (table.state === "live") await this.checkService(table);
    await this.sweepUp();
    for (const each of inspector.tables) inspector.checkAtRest(each);

    if (world.random.chance(0.3)) {
      await world.sleep(Math.max(0, began + JUST_UNDER_AN_HOUR_MS - world.now));
      await cluster.sweep();
    }
    await this.checkResends(table);
  }
}

export function play(stage: Stage, faults: Faults, profile: Profile): Promise<void> {
  return new Story(stage, faults, profile).play();
}
