import { and, eq, gt, max, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { maintainAuditLog } from "../../src/catalog/audit/retention.ts";
import { followEvents } from "../../src/catalog/events/follow.ts";
import { auditEntries } from "../../src/db/schema/audit.ts";
import { branches } from "../../src/db/schema/tables.ts";
import { stringifyJson } from "../../src/paimon/json.ts";
import { RULES } from "../access/walk/rules.ts";
import { adopt, tableFiles } from "../support/foreign-table.ts";
import { rollBack } from "../support/history.ts";
import { useServer } from "../support/server.ts";
import { newTable, snapshot, uniqueName } from "../support/tables.ts";

const server = useServer();

/** A reader that has finished its first scan, which takes two steps. */
async function newReader() {
  const seen = { events: [], steps: [] };
  const reader = {
    name: uniqueName("reader"),
    apply: async (_, events) => void seen.events.push(...events),
    async resync(_, after) {
      seen.steps.push(after);
      return after ? null : "half";
    },
  };
  const follow = (more = {}) => followEvents(server.services.db, { ...reader, ...more }, 5);
  await follow();
  expect(seen.steps.splice(0)).toEqual(["", "half"]);
  return { seen, follow };
}

const typesOf = ({ events }, id) => events.filter(({ objectId }) => objectId === id).map(({ type }) => type);

test("a table's life is read in order, each event once, however many replicas read", async () => {
  const { seen, follow } = await newReader();
  const table = await newTable(server);
  await table.commit();
  await table.commit();
  await rollBack(table, 1);
  await table.alter({ action: "setOption", key: "a", value: "b" });
  await table.call("createBranch", { body: { branch: "b" } });
  await table.call("dropTable");
  await Promise.all([follow(), follow(), follow()]);

  const life = ["created", "committed", "committed", "headMoved", "altered", "branchesChanged", "dropped"];
  expect(typesOf(seen, table.id)).toEqual(life);
  const isMain = and(eq(branches.tableId, table.id), eq(branches.name, "main"));
  const [main] = await server.services.db.select().from(branches).where(isMain);
  expect(seen.events.find(({ type }) => type === "committed").branchId).toBe(main.id);
});

test("a reader that fails gets the same events again", async () => {
  const { seen, follow } = await newReader();
  const table = await newTable(server);
  await expect(follow({ apply: () => Promise.reject(new Error("No")) })).rejects.toThrow("No");
  await follow();
  expect(typesOf(seen, table.id)).toEqual(["created"]);
});

test("what is learnt from an external table's files has events, which the audit log does not list", async () => {
  const { seen, follow } = await newReader();
  const table = await adopt(server, "register", tableFiles());
  const lists = { baseManifestList: "base", deltaManifestList: "delta" };
  await table.files.write("snapshot/snapshot-2", stringifyJson(snapshot(2, lists)));
  await table.latest();
  await follow();
  expect(typesOf(seen, table.id).slice(-2)).toEqual(["headMoved", "statisticsComputed"]);
  const { entries } = await table.call("listAuditEntries", { query: { order: "desc", maxResults: 1 } });
  expect(entries[0].operation).toBe("registerTable");
});

test("a reader scans again if events were pruned before it read them, and only then", async () => {
  const [behind, current] = [await newReader(), await newReader()];
  await newTable(server);
  await current.follow();
  await maintainAuditLog({ ...server.services, auditRows: 1 });
  await behind.follow();
  await current.follow();
  expect([behind.seen.steps, current.seen.steps]).toEqual([["", "half"], []]);
});

const PARTICULAR = {
  created: "createCatalog createDatabase createTable registerTable createView createFunction",
  renamed: "renameTable renameView",
  dropped: "dropDatabase dropTable dropView dropFunction dropSemanticView",
  restored: "restoreFromTrash",
  purged: "purgeFromTrash dropCatalog",
  headMoved: "rollbackTable forwardBranch",
  branchesChanged: "createBranch renameBranch dropBranch",
  storageChanged: "moveWarehouse takeOverWarehouse",
  altered: "alterDatabase alterView alterFunction createTag createPartitions grantPermission",
};

test.each(Object.entries(PARTICULAR).flatMap(([type, names]) => names.split(" ").map((name) => [name, type])))(
  "%s writes the event %s",
  async (operation, type) => {
    const { db } = server.services;
    const [rule] = [RULES[operation]].flat();
    const scene = await rule.on(server);
    await rule.prepare?.(scene);
    const [path, query, body] = [rule.path, rule.query, rule.body].map((part) =>
      typeof part === "function" ? part(scene) : part,
    );
    const [{ last }] = await db.select({ last: max(auditEntries.id) }).from(auditEntries);
    await scene.admin.call(operation, { path, query, body });
    const written = await db
      .select({ type: auditEntries.event })
      .from(auditEntries)
      .where(and(gt(auditEntries.id, last), eq(auditEntries.operation, operation), sql`object_id is not null`));
    expect(written).toEqual([{ type }]);
  },
);
