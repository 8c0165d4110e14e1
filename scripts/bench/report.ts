import { type Compared, type Round, type Spread, spreadOf } from "./rounds.ts";

const COLUMNS: readonly (readonly [title: string, figure: keyof Round])[] = [
  ["per second", "perSecond"],
  ["refused", "refusedPerSecond"],
  ["p50 ms", "p50Ms"],
  ["p99 ms", "p99Ms"],
  ["server µs", "serverCpuUs"],
  ["Postgres µs", "postgresCpuUs"],
  ["wrk µs", "wrkCpuUs"],
];

/** Three significant digits, which is more than the rounds agree on. */
export function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

function medians(rounds: readonly Round[]): Record<string, number> {
  const spread = (figure: keyof Round): Spread => spreadOf(rounds.map((round) => round[figure]));
  const { min, max } = spread("perSecond");
  const columns = COLUMNS.map(([title, figure]) => [title, rounded(spread(figure).median)]);
  return { ...Object.fromEntries(columns), slowest: rounded(min), fastest: rounded(max) };
}

export function printComparison({ rounds, ratios }: Compared): void {
  console.table(Object.fromEntries(Object.entries(rounds).map(([name, results]) => [name, medians(results)])));
  for (const [name, { median, min, max, target }] of Object.entries(ratios)) {
    const verdict = target === undefined ? "" : `, target ${target}: ${median >= target ? "met" : "MISSED"}`;
    console.log(`${name} ${median.toFixed(2)} (${min.toFixed(2)} to ${max.toFixed(2)})${verdict}`);
  }
}
