import { expect, it } from "vitest";
import { stringifyJson } from "../../src/paimon/json.ts";
import { settle, useCopyServer } from "../copies/setup.ts";
import { writerOf } from "../iceberg/paimon-table.ts";
import { isOrdinary } from "./walk/needs.ts";
import { OPEN_TO_NARROWED, RULES } from "./walk/rules.ts";
import { newScene, send } from "./walk/scenes.ts";

const { server, engine } = useCopyServer();

/** What answers with the copy, although it is closed to a narrowed caller who has none. */
const FROM_COPY = `getTableToken getLatestSnapshot getSnapshot listSnapshots listPartitions listPartitionsByNames
  listPartitionsByFilter findPartitions countRows previewTable getIcebergStatus`.split(/\s+/);

/** What is open to a narrowed caller, but would tell the reader of a copy about the table in its place. */
const CLOSED_BY_COPY = ["listBranches", "listConsumers"];

/** The stages' snapshots name no real files, so their copies have no rows. */
async function refreshWithoutRows(copy) {
  await copy.at({ table: "source" }).call("authTableQuery", { body: {} });
  await writerOf(server, copy).commit({ commitKind: "OVERWRITE" });
}

it("opens nothing but the copy to a narrowed caller who has one, whatever else they hold", async () => {
  engine.instead = refreshWithoutRows;
  const served = [];
  for (const [operation, rules] of Object.entries(RULES)) {
    const [rule] = [rules].flat();
    const holdings = rule.needs.find(isOrdinary);
    const scene = holdings && (await newScene(server, rule.on));
    if (!scene?.places.COLUMN) continue;
    const { admin } = scene;
    const user = await scene.holderOf([...new Set([...holdings, "TABLE:SELECT"])]);
    const columnMask = { onColumn: "name", transform: '{"name":"NULL"}' };
    await admin.call("createPolicy", { body: { principal: user.principal, columnMask } });
    await admin.call("setProtectedCopies", { body: { maxAgeSeconds: 900, engine: "memory" } });
    await settle(server);
    const { snapshot } = (await admin.as(user.token).call("getLatestSnapshot")).snapshot;
    await rule.prepare?.(scene);

    const asked = operation === "getSnapshot" ? { path: { version: String(snapshot.id) } } : rule;
    const reply = await send(operation, asked, scene, user.token).catch((error) => error);
    if ([...FROM_COPY, ...OPEN_TO_NARROWED].includes(operation) && !CLOSED_BY_COPY.includes(operation)) {
      expect(reply, operation).not.toBeInstanceOf(Error);
      expect(stringifyJson(reply ?? {}), operation).not.toContain(admin.root);
      served.push(operation);
    } else {
      expect(reply, operation).toMatchObject({ status: 403, message: expect.stringMatching(/^User \S+ is narrowed/) });
    }
    // Each later epoch would survey it again. Some operations have dropped or renamed it.
    await admin.call("deleteProtectedCopies").catch(() => undefined);
  }
  expect(served).toEqual(expect.arrayContaining(FROM_COPY));
}, 300_000);
