import { setTimeout as sleep } from "node:timers/promises";
import { test } from "vitest";
import { DEFAULT_SWEEP_SECONDS } from "../../../../src/runtime/settings.ts";
import { catalog } from "../equality/catalog.ts";
import { NOT_RESTRICTED } from "../equality/rules.ts";
import { Subject } from "../equality/subject.ts";
import { write } from "../library.ts";
import { ENGINES } from "../scene.ts";
import { report, spread } from "./report.ts";

const FIELDS = Object.entries({ id: "INT", region: "STRING", day: "INT" }).map(([name, type]) => ({ name, type }));
const SINGLE_COMMITS = 8;
const STEADY_COMMITS = 30;
const STEADY_PAUSE_MS = 2_000;

async function startedTable(engine: string, context) {
  const subject = await Subject.create(await catalog(), { fields: FIELDS, partitionKeys: ["day"] });
  let count = 0;
  await subject.setRules("user", { filter: NOT_RESTRICTED });
  await write(subject.table, [{ id: ++count, region: "eu", day: 0 }]);
  await subject.turnOn(engine, context);
  await subject.check();

  async function secondsUntilVisible(rows: number) {
    const committedAt = performance.now();
    while ((await subject.reader.call("getLatestSnapshot")).snapshot.recordCount < rows) await sleep(200);
    return (performance.now() - committedAt) / 1_000;
  }
  return {
    check: () => subject.check(),
    async commit() {
      await write(subject.table, [{ id: ++count, region: "eu", day: count % 5 }]);
      return { delay: secondsUntilVisible(count) };
    },
  };
}

test.concurrent.for(ENGINES)("from commit to visible on %s", async (engine, context) => {
  const table = await startedTable(engine, context);
  const [single, steady] = [[], []];
  for (let at = 0; at < SINGLE_COMMITS; at++) {
    // A sweep has just shown the last commit, so these pauses spread the commits evenly between two sweeps.
    await sleep(((at + 0.5) / SINGLE_COMMITS) * DEFAULT_SWEEP_SECONDS * 1_000);
    single.push(await (await table.commit()).delay);
  }
  for (let at = 0; at < STEADY_COMMITS; at++) {
    const [{ delay }] = await Promise.all([table.commit(), sleep(STEADY_PAUSE_MS)]);
    steady.push(delay);
  }
  const delays = { "to an idle table": single, "every two seconds": await Promise.all(steady) };
  await table.check();
  const rows = Object.entries(delays).map(([how, all]) => [how, { commits: all.length, seconds: spread(all) }]);
  report(`From commit to visible on ${engine}`, Object.fromEntries(rows));
});
