import { explain } from "../../runtime/setup-error.ts";
import { readTextFile } from "../../runtime/text-file.ts";
import { path } from "../flag-values.ts";
import { CommandError } from "./exit.ts";
import { readSecret } from "./terminal.ts";

export const SECRET_SOURCES = "env:NAME, file:PATH or stdin";

function fromFile(flag: string, file: string): string {
  try {
    return readTextFile(path(file));
  } catch (error) {
    throw new CommandError(`The file of ${flag} cannot be read: ${explain(error)}`);
  }
}

async function read(flag: string, source: string): Promise<string | undefined> {
  if (source === "stdin") return readSecret(`The value of ${flag}`);
  const [, kind, name = ""] = /^(env|file):(.+)$/s.exec(source) ?? [];
  // The source is not quoted, since it may be the secret itself.
  if (!kind)
    throw new CommandError(`${flag} takes ${SECRET_SOURCES}. The value itself would show in the process list.`);
  return kind === "env" ? process.env[name] : fromFile(flag, name);
}

/** The one word that a flag points to. */
export async function secretFrom(flag: string, source: string): Promise<string> {
  const secret = (await read(flag, source))?.trim();
  if (!secret) throw new CommandError(`${flag} names ${source}, which is empty or not set.`);
  if (/\s/.test(secret))
    throw new CommandError(`${flag} names ${source}, which must hold the value alone, on one line.`);
  return secret;
}
