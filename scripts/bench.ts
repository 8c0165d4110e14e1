/** The benchmark: see docs/development/benchmark.md. */
import { writeFileSync } from "node:fs";
import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import { Command, Option } from "commander";
import { wholeNumber } from "../src/cli/flag-values.ts";
import { renderChart } from "./bench/chart.ts";
import { type Comparison, SERVING_COMPARISONS } from "./bench/comparisons.ts";
import { embeddedSize } from "./bench/embedded-size.ts";
import { HEALTH_COMPARISONS } from "./bench/health.ts";
import { icebergNextLoad } from "./bench/iceberg/next-load.ts";
import { ICEBERG_COMPARISONS, icebergCommits, icebergLoadCalls } from "./bench/iceberg/unchanged.ts";
import { idleCalls } from "./bench/idle.ts";
import { maintenanceEffect } from "./bench/maintenance-effect.ts";
import { printComparison } from "./bench/report.ts";
import { type Compared, compare, type Schedule } from "./bench/rounds.ts";
import { SEARCH_COMPARISONS } from "./bench/search.ts";
import { Stage } from "./bench/stage.ts";
import { stalls } from "./bench/stalls/study.ts";
import { storageDelay } from "./bench/storage-delay.ts";
import { memoryOverTime, wideCommits } from "./bench/studies.ts";
import { widePages } from "./bench/wide-pages.ts";

const COMPARISONS = { ...SERVING_COMPARISONS, ...HEALTH_COMPARISONS, ...SEARCH_COMPARISONS, ...ICEBERG_COMPARISONS };
const STUDIES = {
  memory: memoryOverTime,
  wideCommits,
  widePages,
  stalls,
  storageDelay,
  embeddedSize,
  idleCalls,
  maintenanceEffect,
  icebergLoadCalls,
  icebergNextLoad,
  icebergCommits,
};
const BY_DEFAULT = [
  ...Object.keys(COMPARISONS),
  "memory",
  "wideCommits",
  "widePages",
  "stalls",
  "storageDelay",
  "icebergCommits",
];
const RATIOS = Object.values(COMPARISONS).flatMap(({ ratios }) => Object.keys(ratios));

interface Flags extends Schedule {
  readonly only: string[];
  readonly out?: string;
  readonly chart?: string;
  readonly peer?: string;
  readonly token: string;
  readonly warehouse?: string;
}

const flags = new Command("npm run bench --")
  .option("--out <file>", "write the ratios and every round's figures, as JSON")
  .option("--chart <file>", "draw the throughputs, as SVG")
  .addOption(
    new Option("--only <name...>", "run only these comparisons, ratios or studies")
      .choices([...Object.keys({ ...COMPARISONS, ...STUDIES }), ...RATIOS])
      .default(BY_DEFAULT, "all but embeddedSize, idleCalls, maintenanceEffect, icebergLoadCalls and icebergNextLoad"),
  )
  .option("--rounds <number>", "rounds for each server", wholeNumber(1, 100), 9)
  .option("--seconds <number>", "the length of a round", wholeNumber(1, 600), 2)
  .option(
    "--shrink <number>",
    "divide the sizes of idleCalls, maintenanceEffect and icebergNextLoad by this",
    wholeNumber(1, 100),
    1,
  )
  .option("--peer <url>", "also measure this Paimon REST catalog, in two databases that are dropped afterwards")
  .addOption(new Option("--token <token>", "the peer's bearer token").env("PEER_TOKEN").default("anonymous"))
  .option("--warehouse <name>", "the peer's catalog")
  .parse()
  .opts<Flags>();

/** The part of a comparison that the wanted ratios need. */
function chosenPart(name: string, { contenders, ratios }: Comparison): Comparison | undefined {
  const wanted = Object.entries(ratios).filter(([ratio]) => flags.only.includes(name) || flags.only.includes(ratio));
  const needed = wanted.flatMap(([, { of, against }]) => [of, against]);
  if (needed.length === 0) return undefined;
  return {
    contenders: Object.fromEntries(Object.entries(contenders).filter(([contender]) => needed.includes(contender))),
    ratios: Object.fromEntries(wanted),
  };
}

process.setMaxListeners(50);
// Exiting ends every process that was started, and deletes its files.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

const { peer, token, warehouse, rounds, seconds } = flags;
const machine = {
  cpu: cpus()[0]?.model,
  cores: availableParallelism(),
  memoryGb: Math.round(totalmem() / 2 ** 30),
  node: process.version,
  loadBefore: loadavg()[0],
};
const stage = new Stage(peer ? { url: peer, token, warehouse } : undefined);
const announce = (name: string): void => console.log(`\n${name} (at ${Math.round(process.uptime())} s)`);
const comparisons: Record<string, Compared> = {};
const studies: Record<string, unknown> = {};

/** After each part, so that a failure in a later one loses nothing. */
function save(): void {
  const spreads = Object.values(comparisons).flatMap(({ ratios }) => Object.entries(ratios));
  const ratios = Object.fromEntries(spreads.map(([name, { median }]) => [name, median]));
  const results = { ratios, machine, rounds, seconds, comparisons, ...studies, peakMemoryMb: stage.peakMemoryMb() };
  if (flags.out) writeFileSync(flags.out, `${JSON.stringify(results, null, 2)}\n`);
  if (flags.chart) writeFileSync(flags.chart, renderChart(comparisons));
}

try {
  for (const [name, whole] of Object.entries(COMPARISONS)) {
    const comparison = chosenPart(name, whole);
    if (!comparison) continue;
    announce(name);
    comparisons[name] = await compare(stage, comparison, flags);
    printComparison(comparisons[name]);
    save();
  }
  for (const [name, study] of Object.entries(STUDIES).filter(([name]) => flags.only.includes(name))) {
    announce(name);
    studies[name] = await study(stage, flags);
    console.table(studies[name]);
    save();
  }
  announce("Peak resident MB of each process on Postgres");
  console.table(stage.peakMemoryMb());
} finally {
  await stage.close();
}
