import { rootCause } from "../root-cause.ts";

/** Failures whose own words do not say what to do. */
const EXPLANATIONS: readonly (readonly [RegExp, string])[] = [
  // Paimon's client leaves out why.
  [/RESTException: Error occurred while processing \w+ request/, "Flink cannot reach the catalog at its catalog URI."],
  [
    /factory for identifier 'paimon'/,
    "Paimon's jar is missing. Put paimon-flink in the lib directory of the gateway and of its cluster.",
  ],
  [/(NoClassDefFoundError|ClassNotFoundException): org.apache.hadoop/, "Hadoop is missing from Flink's class path."],
  [/getSubject is (not supported|supported only)/, "Flink's Java is too new for Hadoop. Run it on Java 17 or 21."],
  [
    /Could not find a file io implementation for scheme/,
    "Flink lacks Paimon's jar for this warehouse's storage, such as paimon-s3.",
  ],
];

/** The useful line of what a gateway reports: the deepest cause that has a message. */
export function causeOf(trace: string, engineToken?: string): string {
  const explanation = EXPLANATIONS.find(([pattern]) => pattern.test(trace))?.[1];
  const cause = rootCause(trace, engineToken) || "The gateway gave no cause.";
  return explanation ? `${explanation} ${cause}` : cause;
}
