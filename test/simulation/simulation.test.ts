import { afterAll, beforeAll, expect, it } from "vitest";
import { buildVariant } from "./build-variant.ts";
import { PROFILES, seedsOf } from "./profiles.ts";
import { type Engines, runSchedule } from "./schedule.ts";
import { startSimulation, stopSimulation } from "./start.ts";
import { VARIANTS } from "./variants.ts";

const SCHEDULES_PER_PROFILE = 5;
/** These take twice as long. */
const SCHEDULES_WITH_JOBS = 3;
/** Each variant shows within a few schedules. Any change to the server reshuffles them, hence the wide margin. */
const SCHEDULES_PER_VARIANT = 200;

let engines: Engines;
beforeAll(async () => {
  engines = await startSimulation();
});
afterAll(() => stopSimulation(engines));

it.each(Object.keys(PROFILES))("every guarantee holds in schedules of the profile %s", async (profile) => {
  const schedules = PROFILES[profile].maintenance ? SCHEDULES_WITH_JOBS : SCHEDULES_PER_PROFILE;
  let withCommits = 0;
  for (const seed of seedsOf(profile, schedules)) {
    const { violation, counts } = await runSchedule(engines, seed);
    expect(violation, `npm run simulate -- --seed ${seed}`).toBeUndefined();
    // A schedule may purge its table before the first commit arrives; nothing else excuses it from committing.
    expect(counts["applied: commitTable"] ?? counts["applied: purgeFromTrash"]).toBeGreaterThan(0);
    if (counts["applied: commitTable"]) withCommits++;
  }
  expect(withCommits).toBeGreaterThan(schedules / 2);
});

it.each(["lateEverything", "restoredTrash", "guestInTrash", "jobs", "webhook"])(
  "a seed of %s replays exactly, whatever ran in between",
  async (profile) => {
    const [seed, other] = seedsOf(profile, 2);
    const { trace } = await runSchedule(engines, seed);
    expect((await runSchedule(engines, other)).trace).not.toEqual(trace);
    expect((await runSchedule(engines, seed)).trace).toEqual(trace);
  },
);

it.each(Object.entries(VARIANTS))("a server with this defect is caught: %s", async (_, variant) => {
  const runBroken = await buildVariant(variant);
  for (const seed of seedsOf(variant.profile, SCHEDULES_PER_VARIANT)) {
    const { violation } = await runBroken(engines, seed);
    if (!violation) continue;
    expect(variant.breaks, violation.message).toContain(violation.rule);
    expect((await runSchedule(engines, seed)).violation).toBeUndefined();
    return;
  }
  expect.unreachable("No schedule showed it.");
});
