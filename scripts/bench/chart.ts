import { rounded } from "./report.ts";
import { type Compared, spreadOf } from "./rounds.ts";

const PANELS = new Map([
  ["getTable", "Get a table: requests a second, 32 connections"],
  ["getSnapshot", "Get the latest snapshot: requests a second, 32 connections"],
  ["commit", "Commit: accepted a second, 32 writers"],
]);

const OURS = "#2563eb";
const THEIRS = "#94a3b8";

const BARS = new Map([
  ["lakeward", { label: "Lakeward on Postgres", colour: OURS }],
  ["twoProcesses", { label: "Lakeward, two processes", colour: OURS }],
  ["embedded", { label: "Lakeward, embedded database", colour: OURS }],
  ["floor", { label: "Bare Hono on Postgres", colour: THEIRS }],
  ["reference", { label: "Paimon's in-memory test server", colour: THEIRS }],
  ["peer", { label: "The peer", colour: THEIRS }],
]);

const WIDTH = 760;
const LEFT = 230;
const LONGEST_BAR = 450;
const ROW = 26;

function panel(title: string, { rounds }: Compared): string[] {
  const bars = [...BARS].flatMap(([name, bar]) => {
    const rates = rounds[name]?.map(({ perSecond }) => perSecond);
    return rates ? { ...bar, ...spreadOf(rates) } : [];
  });
  const highest = Math.max(...bars.map(({ max }) => max));
  const x = (rate: number): number => LEFT + Math.round((rate / highest) * LONGEST_BAR);
  const rows = bars.map(({ label, colour, median, min, max }) =>
    [
      `<text x="${LEFT - 8}" y="14" text-anchor="end">${label}</text>`,
      `<rect x="${LEFT}" width="${x(median) - LEFT}" height="18" fill="${colour}"/>`,
      `<path d="M${x(min)} 5v8m0 -4H${x(max)}m0 -4v8" stroke="#0f172a" fill="none"/>`,
      `<text x="${x(max) + 8}" y="14">${rounded(median).toLocaleString("en-US")}</text>`,
    ].join(""),
  );
  return [`<text x="16" y="14" font-weight="bold">${title}</text>`, ...rows, ""];
}

/** A bar for each server's median round, with a whisker from its slowest round to its fastest. */
export function renderChart(comparisons: Record<string, Compared>): string {
  const rows = [...PANELS].flatMap(([name, title]) => (comparisons[name] ? panel(title, comparisons[name]) : []));
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${rows.length * ROW}" font-family="sans-serif" font-size="13" fill="#0f172a">`,
    "<title>Throughput of Lakeward and of the servers that it is measured against</title>",
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...rows.flatMap((row, at) => (row ? `<g transform="translate(0 ${at * ROW + 16})">${row}</g>` : [])),
    "</svg>\n",
  ].join("\n");
}
