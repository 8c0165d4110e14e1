import type { Call } from "./calls.ts";
import { expireAmongWrites } from "./expiry.ts";
import { createTable, dropTable, purgeTable, restoreTable } from "./lifecycle.ts";
import { awaitRun, disturbRun, turnOnMaintenance } from "./maintenance/deeds.ts";
import { type Branch, Table } from "./model.ts";
import { OPERATIONS } from "./operations.ts";
import type { Profile } from "./profiles.ts";
import type { Stage } from "./stage.ts";
import { Writer } from "./writer.ts";

/** The chance of a fault at each read; a step that changes something has six times as much. */
const FAULT_RATES = [0, 0.004, 0.01, 0.01, 0.025];
const RATE_BESIDE_LATE_WRITES = 0.002;
/** The longest pause of a client between two things that it does. */
const PACES_MS = [30, 300, 3_000];
const SWEEP_EVERY_MS = 5_000;
const LONGEST_IN_TRASH_MS = 30_000;
/** By then every delayed message has arrived, and every lease taken meanwhile has ended. */
const QUIET_AFTER_MS = 90_000;

/** The writers and operators of one schedule. */
export class Clients {
  readonly pace: number;
  private names = 0;
  /** Stands for the present spell of faults. What runs in the background ends with it. */
  private spell: object | undefined;

  constructor(
    readonly stage: Stage,
    readonly profile: Profile,
  ) {
    this.pace = stage.world.random.pick(PACES_MS);
  }

  pause(): Promise<void> {
    return this.stage.world.sleep(this.stage.world.random.duration(this.pace));
  }

  newWriter(): Writer {
    return new Writer(this.stage, `w${++this.names}`, this.stage.world.random.chance(0.5));
  }

  someBranch(table: Table): Branch {
    const { random } = this.stage.world;
    return random.chance(0.3) ? table.main : random.pick([...table.branches.values()]);
  }

  /** Java's HTTP layer sends any request again after a 503. */
  async send(call: Call | undefined): Promise<void> {
    if (!call || (await this.stage.cluster.send(call)).status !== 503) return;
    await this.stage.world.sleep(1_000);
    await this.stage.cluster.send(call);
  }

  async newTable(): Promise<Table> {
    const table = new Table(`t${++this.names}`, this.stage.world.random.chance(0.6), this.profile.maintenance);
    this.stage.inspector.tables.push(table);
    await this.send(createTable(this.stage, table));
    return table;
  }

  async write(table: Table, commits: number): Promise<void> {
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
  async operate(table: Table, operations: number): Promise<void> {
    const { random } = this.stage.world;
    const writer = this.newWriter();
    for (let done = 0; done < operations; done++) {
      await (table.isMaintained && random.chance(0.7)
        ? awaitRun(this, table).then(() => disturbRun(this))
        : this.pause());
      const target = this.someBranch(table);
      const calls = this.profile.mix.flatMap((operation) => operation(this.stage, target, `n${++this.names}`) ?? []);
      if (calls.length > 0) await this.send(random.pick(calls));
      if (calls.length === 0 || random.chance(0.7))
        await writer.commit(random.chance(0.6) ? target : this.someBranch(table));
    }
  }

  private async writeDirectly(table: Table): Promise<void> {
    const { world } = this.stage;
    const writer = this.newWriter();
    for (let done = 0; done < 3; done++) {
      await world.sleep(world.random.between(0, 50 + this.pace));
      if (table.state === "live") writer.commitDirectly(table.main);
    }
  }

  private async discard(table: Table): Promise<void> {
    const { stage } = this;
    const { random } = stage.world;
    await stage.world.sleep(random.between(0, 200 + 3 * this.pace));
    if (table.isMaintained) await awaitRun(this, table);
    await this.send(dropTable(stage, table));
    await (this.profile.trash && random.chance(0.5)
      ? stage.world.sleep(random.between(0, LONGEST_IN_TRASH_MS))
      : this.pause());
    await this.send(random.chance(this.profile.trash ? 0.6 : 0.75) ? restoreTable(table) : purgeTable(stage, table));
  }

  async prepare(table: Table): Promise<void> {
    table.isAgeing = table.isMaintained;
    await this.makeHistory(table);
    if (table.isMaintained) await turnOnMaintenance(this, table);
  }

  /** Gives the table a past to roll back, and a branch to fast-forward. */
  private async makeHistory(table: Table): Promise<void> {
    const { mix } = this.profile;
    if (!mix.includes(OPERATIONS.rollBack) && !mix.includes(OPERATIONS.forward)) return;
    const writer = this.newWriter();
    const { random } = this.stage.world;
    const more = this.profile.longHistories || random.chance(0.15) ? 4 : 0;
    for (let commits = random.between(2, 3) + more; commits > 0; commits--) await writer.commit(table.main);
    if (!mix.includes(OPERATIONS.forward)) return;
    for (const operation of [OPERATIONS.tag, OPERATIONS.branch])
      await this.send(operation(this.stage, table.main, `n${++this.names}`));
    const side = [...table.branches.values()].at(-1) ?? table.main;
    for (let commits = random.between(0, 3) + more; commits > 0; commits--) await writer.commit(side);
  }

  /** Faults, the sweep and expiry begin. */
  stir(table: Table): void {
    const { world, faults, cluster } = this.stage;
    const { random } = world;
    const spell = {};
    this.spell = spell;
    faults.rate = this.profile.lateWrites ? RATE_BESIDE_LATE_WRITES : random.pick(FAULT_RATES);
    faults.lateWrites = this.profile.lateWrites ?? false;
    const sweepSoon = (): void =>
      world.after(random.between(1, 2 * SWEEP_EVERY_MS), () => {
        if (this.spell !== spell) return;
        void cluster.sweep();
        sweepSoon();
      });
    sweepSoon();
    if (this.profile.directWriter) table.hasDirectWriter = true;
    else if (!table.isMaintained && random.chance(0.5))
      expireAmongWrites(this.stage, table, () => this.spell === spell);
  }

  /** One round of everybody's work on the table. */
  async work(table: Table): Promise<void> {
    const { random } = this.stage.world;
    const { trash, trouble, directWriter } = this.profile;
    // A trouble takes several rounds, so each is shorter.
    const [writers, operations] = trouble
      ? [random.between(1, 2), random.between(2, 4)]
      : [random.between(1, 3), random.between(3, 7)];
    await Promise.all([
      ...Array.from({ length: writers }, () => this.write(table, trouble ? 1 : random.between(2, 3))),
      this.operate(table, trash ? 1 : operations),
      random.chance(0.2) && this.operate(table, 2),
      directWriter && this.writeDirectly(table),
      random.chance(trash ? 0.9 : 0.2) && this.discard(table),
      !trouble && random.chance(0.15) && this.newTable(),
    ]);
  }

  /** Faults, the sweep and expiry stop, and whatever is on its way arrives. */
  async calm(): Promise<void> {
    const { world, faults } = this.stage;
    world.note("faults stop");
    this.spell = undefined;
    faults.rate = 0;
    faults.lateWrites = false;
    await world.sleep(QUIET_AFTER_MS);
  }
}
