const MAX_LENGTH = 600;

const SECRETS = [
  /\blw[a-z]?_[\w-]{20,}/g,
  /(?<=\bBearer )\S+/gi,
  /(?<=(?:token|secret|password|signature|credential)[\w.-]{0,20}["']? ?= ?["']?)[^\s"',&]+/gi,
];

/** Failures whose own words do not say what to do. */
const EXPLANATIONS: readonly (readonly [RegExp, string])[] = [
  [
    /factory for identifier 'paimon'/,
    "Paimon's jar is missing. Put paimon-flink in the lib directory of the gateway and of its cluster.",
  ],
  [/(NoClassDefFoundError|ClassNotFoundException): org.apache.hadoop/, "Hadoop is missing from Flink's class path."],
  [
    /Could not find a file io implementation for scheme/,
    "Flink lacks Paimon's jar for this warehouse's storage, such as paimon-s3.",
  ],
];

/** The first line of each exception in a Java stack trace, from the outermost to the root cause. */
function exceptionsOf(trace: string): string[] {
  return [...trace.matchAll(/^(?:Caused by: )?((?:[a-z]\w*\.)+[A-Z][\w$]*(?:: .*)?)$/gm)].map(([, line = ""]) => line);
}

function withoutClassNames(line: string): string {
  return line.replace(/^(?:(?:[a-z]\w*\.)+([A-Z][\w$]*)(:? |$))+/, "$1$2");
}

/** The useful line of what a gateway reports: the deepest cause that has a message. */
export function causeOf(trace: string, engineToken?: string): string {
  const exceptions = exceptionsOf(trace);
  const root =
    exceptions.findLast((line) => line.includes(": ")) ?? exceptions.at(-1) ?? trace.trim().split("\n", 1)[0];
  const isUnreachable = /org\.apache\.paimon\.rest\.HttpClient/.test(trace) && /^Caused by: javax?\.net\./m.test(trace);
  const explanation = isUnreachable
    ? "Flink cannot reach the catalog at the engine's catalog URI."
    : EXPLANATIONS.find(([pattern]) => pattern.test(trace))?.[1];

  let cause = withoutClassNames(root || "The gateway gave no cause.");
  if (engineToken) cause = cause.replaceAll(engineToken, "***");
  for (const secret of SECRETS) cause = cause.replaceAll(secret, "***");
  if (cause.length > MAX_LENGTH) cause = `${cause.slice(0, MAX_LENGTH).toWellFormed()}…`;
  return explanation ? `${explanation} ${cause}` : cause;
}
