import { expect, it } from "vitest";
import { Random } from "../simulation/random.ts";
import { BranchModel, filesIn } from "../support/branch-model.ts";

const HISTORIES = 400;
const STEPS = 70;
const MIX = { commit: 8, branch: 2, rollBack: 1, forward: 2, drop: 1, expire: 3, deleteTag: 2 };
const ACTIONS = Object.entries(MIX).flatMap(([action, weight]) => Array(weight).fill(action));

const isWhole = (model, snapshot) => !filesIn(snapshot).some((file) => model.deleted.has(file));

function act(model, random) {
  const sides = [...model.branches.keys()].slice(1);
  const [action, name] = [random.pick(ACTIONS), random.pick(["main", "main", ...sides])];
  // An older snapshot that two branches both list is readable only until one of them expires it.
  const some = random.pick(model.branches.get(name).live.filter((snapshot) => isWhole(model, snapshot)));
  const [others, tags] = [sides.filter((side) => side !== name), model.userTags(name)];
  return {
    commit: () => model.commit(name, () => random.chance(0.3)),
    branch: () => sides.length < 3 && model.branch(name, some),
    rollBack: () => model.rollBack(name, some),
    forward: () => others.length > 0 && model.forward(name, random.pick(others)),
    drop: () => name !== "main" && model.drop(name),
    expire: () => model.expire(name, some),
    deleteTag: () => tags.length > 0 && model.deleteTag(name, random.pick(tags)),
  }[action]();
}

/** The first step after which some branch's head lacks a file. */
async function firstLoss(seed, model = new BranchModel()) {
  const random = new Random(seed);
  model.commit("main", () => false);
  for (let step = 0; step < STEPS; step++) {
    await act(model, random);
    if (![...model.branches.values()].every(({ live }) => isWhole(model, live.at(-1)))) return step;
  }
  return undefined;
}

it("lets no engine delete a file of any branch's head, in random histories", async () => {
  for (let seed = 1; seed <= HISTORIES; seed++) expect(await firstLoss(seed), `seed ${seed}`).toBeUndefined();
});

it.each([347, 351, 1959, 2105, 2563, 3876])(
  "nor in history %i, where a third branch's files are at stake",
  async (seed) => {
    expect(await firstLoss(seed)).toBeUndefined();
  },
);

it("loses files in such histories if no pin is written", async () => {
  const unpinned = () => Object.assign(new BranchModel(), { apply() {} });
  const losses = await Promise.all([1, 2, 3, 4, 5].map((seed) => firstLoss(seed, unpinned())));
  expect(losses.some((step) => step !== undefined)).toBe(true);
});
