import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { parse } from "yaml";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { createLog } from "../../src/runtime/log.ts";
import { packageFile } from "../../src/runtime/package-files.ts";
import { startServer } from "../../src/runtime/server.ts";
import { tableOf } from "../health/support.ts";
import { apiOf } from "../support/api.ts";
import { ADMIN_TOKEN } from "../support/server.ts";

const read = (file) => readFileSync(packageFile(file), "utf8");
const rules = parse(read("deploy/monitoring/alerts.yaml")).groups.flatMap((group) => group.rules);
const { panels, templating } = JSON.parse(read("deploy/monitoring/dashboard.json"));

/** Each query, with the text that names labels of its result. */
const QUERIES = [
  ...rules.map(({ alert, expr, annotations }) => [alert, expr, Object.values(annotations).join()]),
  ...panels.flatMap(({ title, targets }) => targets.map(({ expr, legendFormat = "" }) => [title, expr, legendFormat])),
  ["the list of jobs", templating.list.at(-1).query.replace(/, job\)$/, ")"), ""],
];
/** Prometheus adds these to what it scrapes. */
const TARGET_LABELS = ["job", "instance", "namespace"];
const KEYWORDS = ["or", "unless", "offset"];

const dataDir = mkdtempSync(join(tmpdir(), "lakeward-"));
const server = {};

const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1));
const scrape = async () => (await fetch(`${server.url}/metrics`)).text();

beforeAll(async () => {
  const options = { dataDir, host: "127.0.0.1", port: 0, adminToken: ADMIN_TOKEN, log: createLog("silent") };
  const running = await startServer({ ...options, inMemory: true, keepGlobals: true, sweepSeconds: 0.05 });
  Object.assign(server, running, { admin: apiOf(running.url, ADMIN_TOKEN), storeOf: () => diskStore() });
});
afterAll(async () => {
  await server.close();
  rmSync(dataDir, { recursive: true });
});

it("counts tables by health and findings by kind, with every series there and no name in it", async () => {
  await tableOf(server, 1, server.admin, "private_name");
  await tableOf(server, 30);
  const lines = async () => (await scrape()).split("\n");
  await expect
    .poll(lines, { timeout: 60_000 })
    .toEqual(
      expect.arrayContaining([
        'lakeward_table_health{status="healthy"} 1',
        'lakeward_table_health{status="warning"} 1',
        'lakeward_table_health{status="critical"} 0',
        'lakeward_health_findings{kind="smallFiles"} 1',
        'lakeward_health_findings{kind="missingFiles"} 0',
        'lakeward_jobs{state="failed"} 0',
        'lakeward_warehouses{state="owned"} 1',
      ]),
    );
  expect(await scrape()).not.toContain("private_name");
});

/** What the query uses that the scrape lacks. */
async function lacking(expr, text) {
  await server.admin.call("listCatalogs");
  await expect.poll(scrape, { timeout: 60_000 }).toContain("lakeward_warehouses{");
  const series = matches(await scrape(), /^(\w+)(?:\{(.*)\})? /gm).map(([name, labels = ""]) => ({
    name,
    labels: Object.fromEntries(matches(labels, /(\w+)="(.*?)"/g)),
  }));
  const groupings = /\bby \((.*?)\)/g;
  const selectors = matches(
    expr.replaceAll(groupings, "").replaceAll(/\[.*?\]/g, ""),
    /\b([a-z_]\w*)\b(?! *\()(?:\{(.*?)\})?/g,
  );
  const faults = [];
  const labels = new Set(TARGET_LABELS);
  for (const [name, matchers = ""] of selectors.filter(([word]) => !KEYWORDS.includes(word))) {
    const found = series.filter((one) => one.name === name);
    if (found.length === 0) faults.push(name);
    for (const one of found) for (const label of Object.keys(one.labels)) labels.add(label);
    for (const [label, values] of matches(matchers, /(\w+)[=!~]+"(.*?)"/g)) {
      // An HTTP status has no series until a reply has had it.
      const has = (value) =>
        found.some((one) => one.labels[label]?.replace(/^\d{3}$/, "N") === value.replace(/^5\d\d$/, "N"));
      if (!TARGET_LABELS.includes(label)) faults.push(...values.split("|").filter((value) => !has(value)));
    }
  }
  const named = [...matches(expr, groupings), ...matches(text, /\{\{ ?(?:\$labels\.)?(\w+) ?\}\}/g)];
  return [...faults, ...named.flatMap(([list]) => list.split(", ")).filter((label) => !labels.has(label))];
}

it.each(QUERIES)("serves each metric, label and value that %s uses", async (_name, expr, text) => {
  expect(expr).toMatch(/(lakeward|process)_/);
  expect(await lacking(expr, text)).toEqual([]);
});

it("would notice a wrong metric, label or value", async () => {
  const expr = 'max by (colour) (lakeward_jobs{state=~"failed|lost", size="xl"}) or lakeward_nothing';
  expect(await lacking(expr, "{{ $labels.shape }}")).toEqual(["lost", "xl", "lakeward_nothing", "colour", "shape"]);
});
