import { type Check, optional } from "../check.ts";
import { expectList } from "../pages.ts";
import { inAnyOrder } from "../pattern.ts";
import type { Probe } from "../probe.ts";
import { missing, newTable } from "../samples.ts";

const WRITES = [
  { key: "tier", value: "silver" },
  { key: "tier", value: "gold" },
  { key: "cost centre", value: "" },
];
const LABELS = inAnyOrder(...WRITES.slice(1));

async function newEntity(probe: Probe): Promise<{ entityType: string; entityName: string }> {
  const { database, table } = await newTable(probe);
  return { entityType: "TABLE", entityName: `${database}.${table}` };
}

export const labelChecks: Check[] = [
  optional(
    "labels.by-path",
    "Labels are set, replaced, listed and deleted, with the object in the path.",
    "Java 2.1's label calls.",
    async (probe) => {
      const entity = await newEntity(probe);
      const path = { ...entity, key: "tier" };
      for (const { key, value } of WRITES)
        await probe.call("upsertLabelByPath", { path: { ...entity, key }, body: { value } });
      await probe.call("getLabelByPath", { path }, { ...path, value: "gold" });
      await expectList(
        probe,
        "labels",
        (pageToken) => probe.call("listLabelsByPath", { path: entity, query: { maxResults: 1, pageToken } }),
        LABELS,
      );
      await probe.call("deleteLabelByPath", { path });
      await probe.call("deleteLabelByPath", { path });
      await probe.refuse("getLabelByPath", { path }, missing("LABEL"));
    },
  ),
  optional(
    "labels.by-body",
    "Labels are set, replaced, listed and deleted, with the object in the body.",
    "Java's label calls after 2.1, which no release has yet.",
    async (probe) => {
      const entity = await newEntity(probe);
      const body = { ...entity, key: "tier" };
      for (const label of WRITES) await probe.call("upsertLabel", { body: { ...entity, ...label } });
      await probe.call("getLabel", { body }, { ...body, value: "gold" });
      await expectList(
        probe,
        "labels",
        (pageToken) => probe.call("listLabels", { query: { ...entity, maxResults: 1, pageToken } }),
        LABELS,
      );
      await probe.call("deleteLabel", { body });
      await probe.call("deleteLabel", { body });
      await probe.refuse("getLabel", { body }, missing("LABEL"));
    },
  ),
];
