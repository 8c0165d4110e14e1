import type { Outcome } from "./scenario.ts";

const VIOLATIONS_SHOWN = 20;

function seconds(milliseconds = 0): string {
  return `${(milliseconds / 1_000).toFixed(1)} s`;
}

export function report({ ledger, recoveries, mishandled, crashes }: Outcome, milliseconds: number): string {
  const attempts = ledger.tables.flatMap(({ commits }) => commits.flatMap((commit) => commit.attempts));
  const answers = new Map<string, number>();
  for (const answer of attempts.flatMap((attempt) => attempt.answers)) {
    answers.set(answer, (answers.get(answer) ?? 0) + 1);
  }
  const alters = ledger.tables.flatMap(({ options }) => options).length;
  const faults = [...recoveries].map(([name, times]) => {
    const sorted = times.toSorted((a, b) => a - b);
    const [median, longest] = [sorted[sorted.length >> 1], sorted.at(-1)].map(seconds);
    return `${String(times.length).padStart(4)} x ${name}: resumed in ${median} (median), ${longest} (longest)`;
  });
  const lines = [
    `${ledger.finished} commits and ${alters} alters in ${seconds(milliseconds)}`,
    `${ledger.foundOnStorage} commits were found on storage after a failure or a lost reply`,
    `Answers to commit requests: ${[...answers].map(([answer, count]) => `${count} ${answer}`).join(", ")}`,
    `The proxy mishandled ${mishandled} requests, and a server ended by itself ${crashes} times`,
    ...faults,
    `${ledger.violations.length} violations`,
    ...ledger.violations.slice(0, VIOLATIONS_SHOWN),
  ];
  return lines.map((line) => `  ${line}`).join("\n");
}
