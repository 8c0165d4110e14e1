import { expect, it } from "vitest";
import { checkHistory } from "../../scripts/chaos/verify.ts";

const attempt = (snapshotId, text, ...answers) => ({ snapshotId, text, answers });

it.each([
  ["a lost commit", [attempt(1, "a", "acknowledged")], [], "was acknowledged, but is not on storage"],
  ["an overwritten commit", [attempt(1, "a", "acknowledged")], ["b"], "was acknowledged, but is not on storage"],
  ["a doubled commit", [attempt(1, "a", "unknown"), attempt(2, "b", "acknowledged")], ["a", "b"], "2 times"],
  ["a refusal of one copy of a landed commit", [attempt(1, "a", "acknowledged", "refused")], ["a"], "was refused"],
  ["a commit that landed after a 503", [attempt(1, "a", "notApplied")], ["a"], "got only 503"],
  ["a snapshot that nobody sent", [attempt(1, "a", "acknowledged")], ["a", "b"], "left 2 snapshots"],
])("the fault run's check finds %s", (_, attempts, files, violation) => {
  expect(checkHistory([{ name: "c", attempts }], files)).toContainEqual(expect.stringContaining(violation));
});

it("the fault run's check accepts a commit that lost a race, and then its reply", () => {
  const loser = { name: "c", attempts: [attempt(1, "a", "refused"), attempt(2, "b", "notApplied", "unknown")] };
  expect(checkHistory([loser, { name: "d", attempts: [attempt(1, "z", "acknowledged")] }], ["z", "b"])).toEqual([]);
});
