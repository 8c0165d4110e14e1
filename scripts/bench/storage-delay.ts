/** What changes cost when each call to storage takes 20 ms more, as on a real object store. */
import { deepStrictEqual } from "node:assert";
import { randomUUID } from "node:crypto";
import { stringifyJson, utf8 } from "../../src/paimon/json.ts";
import { forEachLimited } from "../../src/storage/concurrency.ts";
import * as data from "./dataset.ts";
import { type Call, proxiedMinio } from "./proxied-minio.ts";
import type { Stage } from "./stage.ts";

const DELAY_MS = 20;
const SNAPSHOTS = 360;
const TAGS = 3_000;
/** Of a small change. The run with the median time is reported. */
const RUNS = 5;

interface Cost {
  readonly ms: number;
  readonly calls: number;
  readonly inSequence: number;
}

/**
 * The longest chain of calls of which each began after the last had been answered. That is never below the number that
 * had to wait for each other, and above it if sending those of one round trip takes longer than the delay.
 */
function longestChain(calls: readonly Call[]): number {
  let [length, free] = [0, 0];
  for (const { began, ended } of calls.toSorted((a, b) => a.ended - b.ended))
    if (began >= free) [length, free] = [length + 1, ended];
  return length;
}

const upTo = (last: number): number[] => Array.from({ length: last }, (_, at) => at + 1);

export async function storageDelay(stage: Stage): Promise<Record<string, Cost | undefined>> {
  const { settings, store, calls } = await proxiedMinio(stage, DELAY_MS);
  const { admin } = await stage.startOnPostgres("delayed", settings);
  const { call } = data.clientOf(admin);
  await data.createDatabase(admin, "delayed");
  const table = await data.createTable(admin, "delayed", "orders");
  await data.writeManifests(admin, table, store);
  const path = data.pathTo(admin, table);
  const root = (await call("getTable", { path })).path;
  const filesIn = async (folder: string, prefix: string): Promise<number> =>
    (await store.list(`${root}/${folder}`)).files.filter((name) => name.startsWith(prefix)).length;
  const put = (file: string, text: string): Promise<void> => store.write(`${root}/${file}`, utf8.encode(text));

  async function measure(runs: number, change: (run: number) => Promise<unknown>): Promise<Cost | undefined> {
    const costs: Cost[] = [];
    for (const run of upTo(runs)) {
      calls.length = 0;
      const start = performance.now();
      await change(run);
      costs.push({ ms: Math.round(performance.now() - start), calls: calls.length, inSequence: longestChain(calls) });
    }
    return costs.sort((a, b) => a.ms - b.ms)[runs >> 1];
  }

  let head: data.Head | undefined;
  const commit = await measure(RUNS, async () => {
    head = await data.commit(admin, table, head);
  });
  deepStrictEqual([await data.headOf(admin, table), await filesIn("snapshot", "snapshot-")], [head, RUNS]);

  const alter = await measure(RUNS, (run) =>
    call("alterTable", { path, body: { changes: [{ action: "setOption", key: "run", value: String(run) }] } }),
  );
  deepStrictEqual(await filesIn("schema", "schema-"), 1 + RUNS);

  const createTag = await measure(RUNS, (run) => call("createTag", { path, body: { tagName: `v${run}` } }));
  deepStrictEqual(await filesIn("tag", "tag-v"), RUNS);

  const createBranch = await measure(RUNS, (run) =>
    call("createBranch", { path, body: { branch: `b${run}`, fromTag: "v1" } }),
  );
  const onBranch = (run: number): data.Table => ({ ...table, name: `${table.name}$branch_b${run}` });
  for (const run of upTo(RUNS)) deepStrictEqual(await data.headOf(admin, onBranch(run)), head);

  // Written past the server and the proxy, which is quicker. Tagging has the server take them in.
  const added = upTo(SNAPSHOTS).map((number) => ({ id: RUNS + number, uuid: randomUUID() }));
  const textOf = (snapshot: data.Head): string => stringifyJson(data.commitRequest(table, snapshot, null).snapshot);
  await forEachLimited(added, (each) => put(`branch/branch-b1/snapshot/snapshot-${each.id}`, textOf(each)));
  await put("branch/branch-b1/snapshot/LATEST", String(RUNS + SNAPSHOTS));
  await call("createTag", { path: data.pathTo(admin, onBranch(1)), body: { tagName: "grown" } });
  const fastForward360 = await measure(1, () => call("forwardBranch", { path: { ...path, branch: "b1" }, body: {} }));
  deepStrictEqual(await data.headOf(admin, table), added.at(-1));
  deepStrictEqual(await filesIn("snapshot", "snapshot-"), RUNS + SNAPSHOTS);

  // Every other tag is of the head, and so goes.
  const [kept, last] = added.slice(-2);
  if (!kept || !last) throw new Error("The branch has too few snapshots.");
  await forEachLimited(upTo(TAGS), (number) => put(`tag/tag-t${number}`, textOf(number % 2 ? kept : last)));
  const instant = { type: "snapshot", snapshotId: kept.id } as const;
  const rollbackAmong3000Tags = await measure(1, () => call("rollbackTable", { path, body: { instant } }));
  deepStrictEqual([await data.headOf(admin, table), await filesIn("tag", "tag-t")], [kept, TAGS / 2]);

  return { commit, alter, createTag, createBranch, fastForward360, rollbackAmong3000Tags };
}
