import { afterAll, describe, expect, test } from "vitest";
import { stringifyJson } from "../../../../src/paimon/json.ts";
import { Random } from "../../../simulation/random.ts";
import { filesByPartition, write } from "../library.ts";
import { catalog } from "./catalog.ts";
import { CYCLE, outlineOf, randomDesign, randomRoleRules, randomRow, randomUserRules } from "./designs.ts";
import { describeRules } from "./rules.ts";
import { COMMITS, IDS, isPossible, UPHEAVALS } from "./steps.ts";
import { Subject } from "./subject.ts";

const GIVEN = process.env.LAKEWARD_TEST_SEEDS;
const [FIRST, LAST = FIRST] = (GIVEN ?? `1-${CYCLE}`).split("-").map(Number);
const OUTLINES = Array.from({ length: LAST - FIRST + 1 }, (_, at) => outlineOf(FIRST + at));

const COMMIT_ODDS = ["write", "write", "write", "delete", "delete", "delete", "compact", "dropPartition", "overwrite"];
/** Seeds take these in turn, so that a few meet them all. Their number is odd, so each comes to both engines. */
const UPHEAVAL_TURNS = [...Object.keys(UPHEAVALS), "changeRules", "changeMembership", "changeRules"];

const tally = { comparisons: 0, rows: 0, keptPartitions: 0 };

async function begin(outline, story: string[], context) {
  const random = new Random(outline.seed);
  const design = randomDesign(random, outline);
  const subject = await Subject.create(await catalog(), design);
  const history = { ...outline, random, design, subject, table: subject.table, story, touched: new Set() };
  await subject.setRules("user", randomUserRules(random, design));
  await subject.setRules("role", randomRoleRules(random));
  if (random.chance(0.3)) await subject.toggleMembership();
  story.push(stringifyJson({ ...design, types: undefined }), ...subject.held.map(describeRules));
  await write(
    subject.table,
    Array.from({ length: IDS }, (_, id) => randomRow(random, design, id)),
  );
  history.files = await filesByPartition(subject.table);
  history.check = () => check(history);
  await subject.turnOn(outline.engine, context);
  return history;
}

async function take(history, step: string) {
  history.story.push(step);
  const detail = await (COMMITS[step] ?? UPHEAVALS[step])(history);
  history.story.push(`  ${stringifyJson(detail ?? "")}`);
  tally[step] = (tally[step] ?? 0) + 1;
  const [before, after] = [history.files, await filesByPartition(history.table)];
  for (const key of [...before.keys(), ...after.keys()]) {
    if (String(before.get(key)) !== String(after.get(key))) history.touched.add(key);
  }
  history.files = after;
}

const takeOneOf = (history, steps: string[]) =>
  take(history, history.random.pick(steps.filter((step) => isPossible(step, history))));

function upheavalOf(history, round: number) {
  const step = UPHEAVAL_TURNS[(history.seed + round * 2) % UPHEAVAL_TURNS.length];
  return isPossible(step, history) ? step : "addColumn";
}

/** Two empty results would be equal whatever the server did. */
async function check(history) {
  const expected = await history.subject.expected();
  if (expected.rows.length === 0) return take(history, "write").then(() => check(history));
  history.story.push("check");
  const seen = await history.subject.check(expected);
  tally.comparisons += 1;
  tally.rows += seen.rows.length;
  return seen;
}

async function live(history) {
  const { random, subject } = history;
  let seen = await check(history);
  for (let round = 0; round < (GIVEN ? 7 : 3); round++) {
    history.touched.clear();
    const isCalm = round % 2 === 0;
    if (!isCalm) await take(history, upheavalOf(history, round));
    for (let count = random.between(isCalm ? 1 : 0, 2); count > 0; count--) await takeOneOf(history, COMMIT_ODDS);
    const before = seen;
    seen = await check(history);
    if (isCalm) tally.keptPartitions += subject.expectIncremental(before, seen, history.touched);
  }
}

describe.concurrent("a copy equals what a trusted reader gets", () => {
  test.for(OUTLINES)("seed $seed: $kind on $engine", async (outline, context) => {
    const story = [];
    try {
      await live(await begin(outline, story, context));
    } catch (error) {
      error.message += `\n\nThe steps of seed ${outline.seed}:\n${story.join("\n")}`;
      throw error;
    }
  });

  afterAll(() => {
    console.log(tally);
    if (OUTLINES.length < CYCLE) return;
    expect(
      Object.keys({ ...COMMITS, ...UPHEAVALS }).filter((step) => !tally[step]),
      "steps never taken",
    ).toEqual([]);
    expect(tally.keptPartitions).toBeGreaterThan(0);
  });
});
