import { loadavg } from "node:os";
import { spreadOf } from "../../../../scripts/bench/rounds.ts";

export function spread(values: number[], digits = 1) {
  const { median, min, max } = spreadOf(values);
  return `${median.toFixed(digits)} (${min.toFixed(digits)}–${max.toFixed(digits)})`;
}

export function report(title: string, rows: object) {
  console.log(`${title}: median (range). The load average is ${loadavg()[0].toFixed(1)}.`);
  console.table(rows);
}
