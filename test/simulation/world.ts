import { Random } from "./random.ts";

export const START_TIME = 1_800_000_000_000;
/** Many times what the longest sound schedule has. */
const MOST_EVENTS = 30_000;

/** The guarantees of docs/concepts/guarantees.md, in their order there, those of maintenance and events, and three rules that they rest on. */
export type Rule =
  | "exactly once"
  | "true answers"
  | "whole history"
  | "recovery"
  | "honest statuses"
  | "isolation"
  | "missing files"
  | "purge on evidence"
  | "only the owner"
  | "nothing deleted unasked"
  | "audited deletions"
  | "no data lost"
  | "one job, one table"
  | "current health"
  | "events"
  | "short transactions"
  | "no defect";

export interface Violation {
  readonly rule: Rule;
  readonly message: string;
}

interface Event {
  readonly time: number;
  run(): void;
}

/** Virtual time, chance and the record of one schedule. Nothing happens but through its queue of events. */
export class World {
  readonly random: Random;
  readonly trace: string[] = [];
  readonly counts: Record<string, number> = {};
  now = START_TIME;
  violation: Violation | undefined;
  /** The next event is last. */
  private readonly events: Event[] = [];

  constructor(seed: number) {
    this.random = new Random(seed);
  }

  after(milliseconds: number, run: () => void): void {
    const time = this.now + milliseconds;
    this.events.splice(this.events.findLastIndex((event) => event.time > time) + 1, 0, { time, run });
  }

  sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => this.after(milliseconds, resolve));
  }

  note(line: string): void {
    this.trace.push(`${String(this.now - START_TIME).padStart(8)} ${line}`);
  }

  count(what: string): void {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }

  /** The first violation ends the schedule. */
  check(holds: boolean, rule: Rule, message: string): void {
    if (holds || this.violation) return;
    this.violation = { rule, message };
    this.note(`VIOLATION of "${rule}": ${message}`);
  }

  /** Runs events until the story ends. Whatever one event sets going has come to rest before the next. */
  async run(story: Promise<void>, atRest: () => void): Promise<void> {
    let ended = false;
    story
      .catch((error) => this.check(false, "no defect", String(error?.stack ?? error)))
      .then(() => {
        ended = true;
      });
    for (let events = 0; ; events++) {
      await new Promise(setImmediate);
      atRest();
      this.check(events < MOST_EVENTS, "recovery", "Somebody works without end.");
      if (ended || this.violation) return;
      const event = this.events.pop();
      if (!event) return this.check(false, "recovery", "Somebody waits for something that can never happen.");
      this.now = event.time;
      event.run();
    }
  }
}
