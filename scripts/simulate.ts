/** Runs the seeded simulation: many schedules for some minutes, or one with its trace. Exits with 1 on a violation. */

import { Command, InvalidArgumentError, Option } from "commander";
import { PROFILES, type ProfileName, profileOf } from "../test/simulation/profiles.ts";
import { runSchedule } from "../test/simulation/schedule.ts";
import { startSimulation, stopSimulation } from "../test/simulation/start.ts";

const REPORT_EVERY_MS = 60_000;

function number(isValid: (value: number) => boolean, expected: string): (text: string) => number {
  return (text) => {
    if (text.trim() === "" || !isValid(Number(text))) throw new InvalidArgumentError(`It must be ${expected}.`);
    return Number(text);
  };
}

const seedNumber = number((value) => Number.isInteger(value) && value >= 0 && value < 2 ** 31, "from 0 to 2147483647");
const { minutes, from, seed, profile } = new Command("npm run simulate --")
  .option(
    "--minutes <n>",
    "how long to run schedules for",
    number((value) => value > 0, "above 0"),
    1,
  )
  .option("--from <seed>", "the first seed", seedNumber, 1)
  .addOption(new Option("--profile <name...>", "run only the seeds of these profiles").choices(Object.keys(PROFILES)))
  .addOption(
    new Option("--seed <seed>", "replay one schedule, and print its trace")
      .argParser(seedNumber)
      .conflicts(["minutes", "from", "profile"]),
  )
  .parse()
  .opts<{ minutes: number; from: number; seed?: number; profile?: ProfileName[] }>();

const engines = await startSimulation();

async function replay(only: number): Promise<boolean> {
  const { trace, violation } = await runSchedule(engines, only);
  console.log(trace.join("\n"));
  return violation === undefined;
}

async function explore(): Promise<boolean> {
  const began = performance.now();
  const elapsed = (): number => performance.now() - began;
  const totals = new Map<string, number>();
  let schedules = 0;
  let violations = 0;
  let next = from - 1;
  const summary = (): string =>
    `${schedules} schedules (seeds ${from} to ${next}) in ${Math.round(elapsed() / 1_000)} s, ${violations} with a violation`;

  for (let reports = 1; elapsed() < minutes * 60_000; ) {
    next++;
    if (profile?.every((name) => PROFILES[name] !== profileOf(next))) continue;
    schedules++;
    const { violation, counts } = await runSchedule(engines, next);
    for (const [what, count] of Object.entries(counts)) totals.set(what, (totals.get(what) ?? 0) + count);
    if (violation) {
      violations++;
      console.log(`--seed ${next} breaks "${violation.rule}": ${violation.message}`);
    }
    if (elapsed() > reports * REPORT_EVERY_MS) console.log(`minute ${reports++}: ${summary()}`);
  }
  for (const what of [...totals.keys()].sort()) console.log(`${String(totals.get(what)).padStart(9)}  ${what}`);
  console.log(summary());
  return violations === 0;
}

const passed = await (seed === undefined ? explore() : replay(seed));
await stopSimulation(engines);
process.exitCode = passed ? 0 : 1;
