import { readFile } from "node:fs/promises";
import { packageFile } from "./package-files.ts";

export const CONSOLE_DIRECTORY = "dist/console";

const ABSENT = ["ENOENT", "ENAMETOOLONG"];

export async function readConsoleFile(path: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
  try {
    return await readFile(packageFile(`${CONSOLE_DIRECTORY}/${path}`));
  } catch (error) {
    if (error instanceof Error && "code" in error && ABSENT.includes(String(error.code))) return undefined;
    throw error;
  }
}
