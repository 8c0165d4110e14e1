import { XMLBuilder } from "fast-xml-parser";
import { familyOf } from "../check.ts";
import type { Report, Result } from "../run.ts";
import { failureLines } from "./terminal.ts";

type Element = Record<string, unknown>;

/** A JUnit failure turns a build red, so only what fails the run is one. */
function verdictOf(result: Result, strict: boolean): Element {
  const { level, status, note, failure } = result;
  if (status === "passed") return {};
  if (!failure) return { skipped: { "@message": `${status}: ${note}` } };
  const details = failureLines(result).join("\n");
  if (level === "required" || strict) return { failure: { "@message": failure.expectation, "#text": details } };
  return { skipped: { "@message": `failed, but optional: ${failure.expectation}` }, "system-out": details };
}

function totals(cases: readonly Element[]): Element {
  return {
    "@tests": cases.length,
    "@failures": cases.filter((element) => element.failure).length,
    "@skipped": cases.filter((element) => element.skipped).length,
  };
}

/** Trouble with the run as a whole, which no check's own result would show. */
function runCases({ interrupted, leftovers }: Report): Element[] {
  const troubles = [
    ["run.complete", interrupted && "The run was interrupted."],
    ["run.clean-up", leftovers.length > 0 && `These databases may remain: ${leftovers.join(", ")}`],
  ];
  return troubles.flatMap(([id, message]) =>
    message ? { "@classname": "run", "@name": id, failure: { "@message": message } } : [],
  );
}

export function junitText(report: Report, strict = false): string {
  const cases: Element[] = [
    ...report.results.map((result) => ({
      "@classname": familyOf(result),
      "@name": result.id,
      "@time": result.milliseconds / 1000,
      ...verdictOf(result, strict),
    })),
    ...runCases(report),
  ];
  const testsuite = [...new Set(cases.map((element) => element["@classname"]))].map((family) => {
    const testcase = cases.filter((element) => element["@classname"] === family);
    return { "@name": family, ...totals(testcase), testcase };
  });
  const builder = new XMLBuilder({
    attributeNamePrefix: "@",
    ignoreAttributes: false,
    format: true,
    suppressEmptyNode: true,
  });
  return builder.build({
    "?xml": { "@version": "1.0", "@encoding": "UTF-8" },
    testsuites: {
      "@name": "Paimon REST conformance",
      ...totals(cases),
      "@time": report.milliseconds / 1000,
      testsuite,
    },
  });
}
