import { expect, test } from "vitest";
import { eventText, subjectText } from "../../src/client/event-text.ts";

const day = (value) => ({ name: "", values: { day: value } });
const commit = { branch: "main", snapshotId: 7, commitKind: "APPEND" };

test.each([
  [
    "table.committed",
    { ...commit, recordChange: 120, partitions: [day("2026-03-02")] },
    "Committed snapshot 7, APPEND, +120 records in day=2026-03-02",
  ],
  [
    "table.committed",
    { ...commit, commitKind: "OVERWRITE", recordChange: -1, partitions: [day(null)] },
    "Committed snapshot 7, OVERWRITE, -1 record in day=NULL",
  ],
  [
    "table.committed",
    { ...commit, recordChange: -9007199254740993n },
    "Committed snapshot 7, APPEND, -9,007,199,254,740,993 records",
  ],
  [
    "table.committed",
    { ...commit, branch: "fix", commitKind: "COMPACT", recordChange: 0 },
    "On branch fix: Committed snapshot 7, COMPACT, no change in records",
  ],
  [
    "table.committed",
    { ...commit, partitions: ["a", "b", "c", "d"].map(day), partitionCount: 250 },
    "Committed snapshot 7, APPEND in day=a, day=b, day=c and 247 more",
  ],
  [
    "table.committed",
    { ...commit, formerSnapshotId: 4, fromStorage: true },
    "Committed snapshots 5 to 7, APPEND (found on storage)",
  ],
  ["table.rolledBack", { formerSnapshotId: 4, snapshotId: 0 }, "Rolled back from snapshot 4 to no snapshot"],
  [
    "table.altered",
    {
      changes: [
        { kind: "columnRenamed", from: "a", column: "b" },
        { kind: "optionSet", option: "s3.secret-key" },
      ],
    },
    "Altered: renamed column a to b; set s3.secret-key",
  ],
  ["table.altered", { withheld: true }, "Altered. A rule on this table hides the details from you"],
  ["branch.created", { branch: "fix" }, "Created branch fix"],
  ["health.cleared", { findingKind: "smallFiles" }, "Cleared the finding: small files"],
  [
    "job.failed",
    { task: "compact", attempt: 3, cause: "The engine is gone." },
    "Compact files failed (attempt 3). The engine is gone.",
  ],
  ["table.fromNextRelease", {}, "table.fromNextRelease"],
])("an event is told in one sentence: %s, %#", (type, data, sentence) => {
  expect(eventText({ type, data })).toBe(sentence);
});

test("a name with a dot or a stray space is told apart from its look-alikes", () => {
  expect(subjectText({ data: { database: "a.b", name: "c" } })).toBe("`a.b`.c");
  expect(subjectText({ data: { database: "sales " } })).toBe("`sales␣`");
});
