import { homedir } from "node:os";
import { resolve } from "node:path";
import { InvalidArgumentError } from "commander";

/** No shell has expanded the `~` of a path that came from a settings file. */
export function expandHome(text: string): string {
  return text.replace(/^~(?=[/\\]|$)/, homedir);
}

export function path(text: string): string {
  return resolve(expandHome(nonEmpty(text)));
}

export function nonEmpty(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It must not be empty.");
  return text;
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}
