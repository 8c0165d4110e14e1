import type { World } from "./world.ts";

/**
 * - `slow`: the step is held up on its way there, and `slowReply` on its way back.
 * - `refused`: it fails, and is known to have done nothing. `dropped`: the same, but the caller cannot know that.
 * - `lost`: it is done, and the caller gets an error. `late`: the caller gets the error first.
 * - `crash`: the replica dies as it sends the step, which may still arrive.
 */
const FAULTS = ["slow", "slowReply", "refused", "dropped", "lost", "late", "crash"] as const;
export type Fault = (typeof FAULTS)[number];

/** One life of a replica. */
export interface Process {
  readonly name: string;
  /** It belongs to the second deployment. */
  readonly isGuest: boolean;
  alive: boolean;
  crash(): void;
}

export interface Step<T> {
  readonly kind: string;
  /** Steps that change something fail more often, since that is where the risk is. */
  readonly changes: boolean;
  /** How long after its start it may still take effect. */
  readonly longest: number;
  /** What happens to it, in place of a random fault. */
  readonly fault?: Fault | undefined;
  act(): T | Promise<T>;
  error(certain: boolean): Error;
}

const CHANGE_WEIGHT = 6;

/** Decides what goes wrong at each database and storage step. */
export class Faults {
  private readonly kinds: readonly Fault[];
  rate = 0;
  lateWrites = false;
  /** Steps that have been sent, and have yet to take effect or to be answered. */
  underWay = 0;

  constructor(private readonly world: World) {
    // Leaving some kinds out of a schedule lets the others pile up.
    const some = FAULTS.filter(() => world.random.chance(0.6));
    this.kinds = some.length > 0 ? some : FAULTS;
  }

  draw(changes: boolean): Fault | undefined {
    const { random } = this.world;
    const rate = this.rate * (changes ? CHANGE_WEIGHT : 1);
    return random.chance(rate) ? random.pick(this.kinds) : undefined;
  }

  private drawFor({ kind, changes }: Step<unknown>): Fault | undefined {
    const { random } = this.world;
    const isLingering = this.lateWrites && changes && kind.startsWith("storage") && random.chance(0.15);
    return isLingering ? random.pick(["slow", "late", "crash"]) : this.draw(changes);
  }

  /** A process that has died hears of nothing more. */
  perform<T>(process: Process, step: Step<T>): Promise<T> {
    const { world } = this;
    const { random } = world;
    const fault = step.fault ?? this.drawFor(step);
    if (fault) {
      world.count(`fault: ${fault} at ${step.kind}`);
      world.note(`${process.name} ${fault} at ${step.kind}`);
    }
    const delay = (): number => (random.chance(0.3) ? random.duration(step.longest) : random.between(1, step.longest));
    const isDelayed = fault === "slow" || fault === "late" || (fault === "crash" && random.chance(0.5));
    const way = isDelayed ? delay() : random.between(0, 3);

    const later = (milliseconds: number, run: () => void): void => {
      this.underWay++;
      world.after(milliseconds, () => {
        this.underWay--;
        run();
      });
    };

    return new Promise((resolve, reject) => {
      const answer = (after: number, settle: () => void): void => {
        if (after > 0) later(after, () => process.alive && settle());
        else if (process.alive) settle();
      };
      const fail = (after: number): void => answer(after, () => reject(step.error(fault === "refused")));
      if (!process.alive) return;
      if (fault === "crash") process.crash();
      if (fault === "refused" || fault === "dropped") return fail(random.duration(step.longest));
      if (fault === "crash" && random.chance(0.3)) return;
      if (fault === "late") fail(random.between(1, way));
      later(way, async () => {
        const outcome = (async () => step.act())();
        await outcome.catch(() => undefined);
        if (fault === "lost") fail(random.duration(step.longest));
        else if (fault !== "late") answer(fault === "slowReply" ? delay() : 0, () => resolve(outcome));
      });
    });
  }
}
