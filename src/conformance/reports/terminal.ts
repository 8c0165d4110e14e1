import type { Check } from "../check.ts";
import type { Report, Result } from "../run.ts";

/** Colours a piece of text, or leaves it as it is. */
export type Paint = (colour: "green" | "red" | "yellow" | "dim", text: string) => string;

const COLOURS = { passed: "green", failed: "red", unsupported: "yellow", skipped: "dim" } as const;

export function failureLines({ reason, failure }: Result): string[] {
  if (!failure) return [];
  const { expectation, request, reply } = failure;
  const rows = [
    ["Request", request && `${request.method} ${request.url}`],
    ["", request?.body && `${request.body} (${request.contentType ?? "no content type"})`],
    ["Problem", expectation],
    ["Reply", reply && `${reply.status} ${reply.body}`],
    ["", reply?.requestId && `(request id ${reply.requestId})`],
    ["Clients", reason],
  ];
  return rows.flatMap(([label = "", text]) => (text ? `${label.padEnd(9)}${text}` : []));
}

/** One check's line, and under it the evidence if it failed. */
export function progressText(result: Result, position: number, total: number, paint: Paint): string {
  const { id, level, title, status, note } = result;
  const counter = paint("dim", `${position}/${total}`.padStart(7));
  const colour = status === "failed" && level === "optional" ? "yellow" : COLOURS[status];
  const name = level === "optional" ? `${id} (optional)` : id;
  const head = `${counter} ${paint(colour, status.padEnd(11))} ${name}: ${note ?? title}`;
  return [head, ...failureLines(result).map((line) => `        ${line}`)].join("\n");
}

export function summaryText({ results, passed, interrupted, leftovers, milliseconds }: Report, paint: Paint): string {
  const tallies = ["required", "optional"].flatMap((level) => {
    const parts = Object.keys(COLOURS).flatMap((status) => {
      const count = results.filter((result) => result.level === level && result.status === status).length;
      return count > 0 ? `${count} ${status}` : [];
    });
    return parts.length > 0 ? `${level}: ${parts.join(", ")}` : [];
  });
  const failed = results.filter(({ status }) => status === "failed").map(({ id }) => id);
  const verdict = passed ? paint("green", "Passed") : paint("red", interrupted ? "Interrupted" : "Failed");
  return [
    "",
    ...(failed.length > 0 ? [`Failed checks: ${failed.join(", ")}`] : []),
    ...(leftovers.length > 0 ? [`These databases could not be dropped, and may remain: ${leftovers.join(", ")}`] : []),
    `${verdict} in ${(milliseconds / 1000).toFixed(1)} s (${tallies.join("; ")}).`,
  ].join("\n");
}

export function listText(checks: readonly Check[]): string {
  return checks.map(({ id, level, title, reason }) => `${id} (${level})\n  ${title}\n  ${reason}`).join("\n");
}
