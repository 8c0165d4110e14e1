import { describe, expect, it } from "vitest";
import { operations } from "../../src/generated/operations.ts";
import { useServer } from "../support/server.ts";
import { trustedToken } from "../support/users.ts";
import { ENGINE_DRIVERS } from "./walk/engines.ts";
import { isOrdinary, waysToWithhold } from "./walk/needs.ts";
import { OPEN_TO_NARROWED, RULES } from "./walk/rules.ts";
import { newScene, statusOf } from "./walk/scenes.ts";
import { onDatabase, onFormatTable, onFunction, onSemanticView, onTable, onView } from "./walk/stages.ts";

const server = useServer({ engineDrivers: ENGINE_DRIVERS });

const scenes = new Map();

/** For requests that change nothing: reads and refusals. */
function sharedScene(stage) {
  if (!scenes.has(stage)) scenes.set(stage, newScene(server, stage));
  return scenes.get(stage);
}

async function changesBy({ name: actor }, operation) {
  const { entries } = await server.admin.call("listAuditEntries", { query: { actor, operation } });
  return entries.filter(({ outcome, requestId }) => outcome !== "refused" && requestId);
}

async function checkRefusals(operation, rule) {
  const shared = await sharedScene(rule.on);
  expect(await statusOf(operation, rule, shared, undefined), "without credentials").toMatch(/^401/);

  const tooLittle = waysToWithhold(rule.needs).map((withheld) =>
    shared.everything.filter((one) => !withheld.includes(one)),
  );
  for (const holdings of tooLittle.length > 0 ? [[], ...tooLittle] : []) {
    const scene = rule.preparesRefusals ? await newScene(server, rule.on) : shared;
    const { token } = await scene.holderOf(holdings);
    if (rule.preparesRefusals) await rule.prepare(scene);
    expect(await statusOf(operation, rule, scene, token), `holding [${holdings}]`).toMatch(/^403/);
  }
}

async function checkSuccesses(operation, rule) {
  const reads = rule.reads || operations[operation].method === "GET";
  for (const holdings of rule.needs) {
    const scene = await (reads && !rule.prepare ? sharedScene(rule.on) : newScene(server, rule.on));
    const user = await scene.holderOf(holdings);
    await rule.prepare?.(scene);
    expect(await statusOf(operation, rule, scene, user.token), `holding [${holdings}]`).toBe("200");
    if (reads || rule.audited === false) continue;
    await expect.poll(() => changesBy(user, operation), { timeout: 30_000 }).toHaveLength(1);
  }
}

it("has a rule for every operation of the contract, and for no other", () => {
  expect(Object.keys(RULES).sort()).toEqual(Object.keys(operations).sort());
});

const STAGES = { onDatabase, onTable, onFormatTable, onView, onSemanticView, onFunction };
const DROPS = {
  onTable: "dropTable",
  onFormatTable: "dropTable",
  onView: "dropView",
  onSemanticView: "dropSemanticView",
  onFunction: "dropFunction",
};

it.each(Object.keys(STAGES))("%s, a stranger is told the access that is needed, and not what exists", async (name) => {
  const scene = await newScene(server, STAGES[name]);
  const { token } = await scene.holderOf([]);
  const requests = Object.entries(RULES).flatMap(([operation, rules]) =>
    [rules].flat().flatMap((rule) => (rule.on === STAGES[name] && !rule.preparesRefusals ? [[operation, rule]] : [])),
  );
  async function refusals() {
    const found = [];
    for (const [operation, rule] of requests) found.push([operation, await statusOf(operation, rule, scene, token)]);
    return found.filter(([, answer]) => answer !== "200");
  }

  const hidden = await refusals();
  expect(hidden).not.toEqual([]);
  for (const [operation, answer] of hidden)
    expect(answer, operation).toMatch(/^403 User \S+ needs ([A-Z]{4,}|ownership|some access|the role admin)[ ,]/);
  for (const drop of [DROPS[name] ?? [], "dropDatabase"].flat()) {
    await scene.admin.call(drop);
    expect(await refusals(), `after ${drop}`).toEqual(hidden);
  }
});

/** What gives rows with no engine in between to apply the rules. */
const CLOSED_TO_TRUSTED = ["previewTable"];

it("closes all but a table's definition to a narrowed caller, until their credential is trusted", async () => {
  const closed = [];
  for (const [operation, rules] of Object.entries(RULES)) {
    const [rule] = [rules].flat();
    const holdings = rule.needs.find(isOrdinary);
    const scene = holdings && (await newScene(server, rule.on));
    if (!scene?.places.COLUMN) continue;
    const user = await scene.holderOf(holdings);
    const columnMask = { onColumn: "name", transform: '{"name":"NULL"}' };
    await scene.admin.call("createPolicy", { body: { principal: user.principal, columnMask } });
    await rule.prepare?.(scene);

    const answer = await statusOf(operation, rule, scene, user.token);
    if (OPEN_TO_NARROWED.includes(operation)) {
      expect(answer, operation).toBe("200");
      continue;
    }
    expect(answer, operation).toMatch(/^403 User \S+ is narrowed on table/);
    expect(await statusOf(operation, rule, scene, await trustedToken(server, user)), operation).toMatch(
      CLOSED_TO_TRUSTED.includes(operation) ? /^403 User \S+ is narrowed on table/ : /^200$/,
    );
    closed.push(operation);
  }
  expect(closed).toEqual(
    expect.arrayContaining(["getTableToken", "getLatestSnapshot", "listPartitions", "listLabels"]),
  );
}, 120_000);

describe.each(Object.entries(RULES))("%s", (operation, rules) => {
  for (const rule of [rules].flat()) {
    const needs = rule.needs.map((way) => way.join(" and ") || "a valid token").join(", or ");
    it(`needs ${needs}, and no other access will do`, async () => {
      await checkRefusals(operation, rule);
      await checkSuccesses(operation, rule);
    });
  }
});
