import { type Check, optional, required } from "../check.ts";
import { expectList } from "../pages.ts";
import { INTEGER, inAnyOrder } from "../pattern.ts";
import { CONFLICT, missing, same } from "../samples.ts";
import { newWriter } from "../writer.ts";

export const tagChecks: Check[] = [
  required(
    "tags.lifecycle",
    "A tag names the given or the latest snapshot, and is listed and deleted.",
    "The tag calls of Java from 1.4 and pypaimon from 2.0.",
    async (probe) => {
      const writer = await newWriter(probe);
      const { table } = writer;
      const tagged = { first: await writer.commit(), last: await writer.commit() };
      await writer.tag("first", 1);
      await writer.tag("last");
      for (const [tag, snapshot] of Object.entries(tagged)) {
        await table.call("getTag", { path: { tag } }, { tagName: tag, snapshot: same(snapshot) });
      }
      await table.call("deleteTag", { path: { tag: "first" } });
      await table.call("listTags", {}, { tags: ["last"] });
    },
  ),
  required(
    "tags.errors",
    "A taken name is 409, and a missing tag or snapshot a 404 of that type.",
    "Java takes any other 404 for a missing table.",
    async (probe) => {
      const writer = await newWriter(probe);
      const { table } = writer;
      await writer.commit();
      await writer.tag("v1");
      await table.refuse("createTag", { body: { tagName: "v1", snapshotId: 1 } }, CONFLICT);
      await table.refuse("createTag", { body: { tagName: "v2", snapshotId: 9 } }, missing("SNAPSHOT", "9"));
      await table.refuse("getTag", { path: { tag: "v9" } }, missing("TAG"));
      await table.refuse("deleteTag", { path: { tag: "v9" } }, missing("TAG"));
    },
  ),
  optional(
    "tags.prefix",
    "Tags are paged and narrowed by a plain prefix.",
    "listTagsPaged documents a prefix, not a pattern.",
    async (probe) => {
      const writer = await newWriter(probe);
      await writer.commit();
      for (const name of ["day-1", "day-2", "week-1"]) await writer.tag(name);
      const query = { tagNamePrefix: "day", maxResults: 1 };
      await expectList(
        probe,
        "tags",
        (pageToken) => writer.table.call("listTags", { query: { ...query, pageToken } }),
        inAnyOrder("day-1", "day-2"),
      );
    },
  ),
  optional(
    "tags.retention",
    "A tag's retention comes back as an ISO 8601 duration.",
    "Clients hand it to their caller as it comes.",
    async (probe) => {
      const writer = await newWriter(probe);
      await writer.commit();
      await writer.tag("v1", 1, "1 d");
      await writer.table.call("getTag", { path: { tag: "v1" } }, { tagCreateTime: INTEGER, tagTimeRetained: "PT24H" });
    },
  ),
];
