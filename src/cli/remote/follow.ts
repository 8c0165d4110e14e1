import { setTimeout } from "node:timers/promises";
import { EXIT, exitCodeOf } from "./exit.ts";
import type { Output } from "./output.ts";

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2_000;
/** The server's work outlives its restart, so the wait for it does too. */
const OUTAGE_MS = 60_000;

interface Followed<State> {
  read(): Promise<State>;
  isOpen(state: State): boolean;
  line(state: State): string;
}

/** Notes each step of some work of the server, and resolves to its state once it has ended. */
export async function follow<State>(
  out: Output,
  first: State,
  { read, isOpen, line }: Followed<State>,
): Promise<State> {
  let state = first;
  let noted = "";
  let answeredAt = Date.now();
  for (let pause = FIRST_PAUSE_MS; isOpen(state); pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    if (line(state) !== noted) out.note(line(state));
    noted = line(state);
    await setTimeout(pause);
    try {
      state = await read();
      answeredAt = Date.now();
    } catch (error) {
      if (exitCodeOf(error) !== EXIT.unavailable || Date.now() - answeredAt > OUTAGE_MS) throw error;
    }
  }
  return state;
}
