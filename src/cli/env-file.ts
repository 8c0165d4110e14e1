import { SetupError } from "../runtime/setup-error.ts";
import { readTextFile } from "../runtime/text-file.ts";

const ASSIGNMENT = /^(?:export\s+)?([A-Za-z_]\w*)\s*=(.*)$/s;
const QUOTED = /^(["'])(.*?)\1\s*(?:#.*)?$/s;

/**
 * Reads `NAME=value` lines. Node's own parser skips a line that it cannot read, which would leave a setting at its
 * default unnoticed; here that is an error. No message shows a value, since any may be a secret.
 */
export function readEnvFile(path: string): Map<string, string> {
  const settings = new Map<string, string>();
  for (const [index, text] of readLines(path).entries()) {
    const refusal = (problem: string): SetupError => new SetupError(`${path}, line ${index + 1}: ${problem}.`);
    const line = text.trim();
    if (line === "" || line.startsWith("#")) continue;
    const [, name, rest] = ASSIGNMENT.exec(line) ?? [];
    if (name === undefined || rest === undefined) throw refusal("expected NAME=value, or a comment that starts with #");

    const quoted = QUOTED.exec(rest.trim())?.[2];
    const value = quoted ?? rest.replace(/\s#.*/s, "").trim();
    if (quoted === undefined && /^["'“”„‘’]/.test(value)) {
      throw refusal(`the value of ${name} needs a matching pair of straight quotes, or none`);
    }
    if ((settings.get(name) ?? value) !== value) throw refusal(`${name} was already set to something else`);
    settings.set(name, value);
  }
  if (settings.size === 0) throw new SetupError(`${path} holds no settings.`);
  return settings;
}

function readLines(path: string): string[] {
  try {
    return readTextFile(path).split(/\r\n?|\n/);
  } catch (cause) {
    throw new SetupError(`Cannot read ${path}: ${cause instanceof Error ? cause.message : cause}.`, { cause });
  }
}
