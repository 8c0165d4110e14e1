const MAX_LENGTH = 600;

const SECRETS = [
  /\blw[a-z]?_[\w-]{20,}/g,
  /(?<=\bBearer )\S+/gi,
  /(?<=(?:token|secret|password|signature|credential)[\w.-]{0,20}["']? ?= ?["']?)[^\s"',&]+/gi,
];

/** The first line of each exception in a Java stack trace, from the outermost to the root cause. */
function exceptionsOf(trace: string): string[] {
  return [...trace.matchAll(/^(?:Caused by: )?((?:[a-z]\w*\.)+[A-Z][\w$]*(?:: .*)?)$/gm)].map(([, line = ""]) => line);
}

function withoutClassNames(line: string): string {
  return line.replace(/^(?:(?:[a-z]\w*\.)+([A-Z][\w$]*)(:? |$))+/, "$1$2");
}

/** The deepest cause in a Java stack trace that has a message, as one line with no secret. Empty if there is none. */
export function rootCause(trace: string, engineToken?: string): string {
  const exceptions = exceptionsOf(trace);
  const root =
    exceptions.findLast((line) => line.includes(": ")) ?? exceptions.at(-1) ?? trace.trim().split("\n", 1)[0];

  let cause = withoutClassNames(root ?? "");
  if (engineToken) cause = cause.replaceAll(engineToken, "***");
  for (const secret of SECRETS) cause = cause.replaceAll(secret, "***");
  if (cause.length > MAX_LENGTH) cause = `${cause.slice(0, MAX_LENGTH).toWellFormed()}…`;
  return cause;
}
