import { rename, writeFile } from "node:fs/promises";
import { explain } from "../../runtime/setup-error.ts";
import { readKeptText } from "../../runtime/text-file.ts";
import { CommandError } from "../remote/exit.ts";

/** Undefined before the first run. An empty file is refused, since starting afresh would pass over events. */
export function readCursor(file: string): string | undefined {
  let cursor: string | undefined;
  try {
    cursor = readKeptText(file);
  } catch (error) {
    throw new CommandError(`The cursor file ${file} cannot be read: ${explain(error)}`);
  }
  if (cursor !== "") return cursor;
  throw new CommandError(`The cursor file ${file} is empty. Remove it, and say with --since where to begin.`);
}

/** A crash leaves the old cursor or the new one. */
export async function keepCursor(file: string, cursor: string): Promise<void> {
  const draft = `${file}.${process.pid}.new`;
  try {
    await writeFile(draft, `${cursor}\n`, { flush: true });
    await rename(draft, file);
  } catch (error) {
    throw new CommandError(`The cursor file ${file} cannot be written: ${explain(error)}`);
  }
}
