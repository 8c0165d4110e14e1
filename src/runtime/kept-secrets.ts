import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf } from "../paimon/errors.ts";
import { createPrivateFile } from "./durable-files.ts";
import { SetupError } from "./setup-error.ts";
import { readTextFile } from "./text-file.ts";

export const ADMIN_TOKEN_FILE = "admin-token";
export const SECRET_KEY_FILE = "secret-key";

export interface KeptSecret {
  readonly value: string;
  readonly file: string;
  /** True for the one start that made it. */
  readonly isNew: boolean;
}

/** The secret in a file of the data directory, generated if there is no such file. */
export function keptSecret(dataDirectory: string, name: string): KeptSecret {
  const file = resolve(dataDirectory, name);
  try {
    mkdirSync(dataDirectory, { recursive: true, mode: 0o700 });
    const isNew = !existsSync(file) && createPrivateFile(file, `${randomBytes(32).toString("hex")}\n`);
    const value = readTextFile(file).trim();
    if (!/^[!-~]+$/.test(value)) throw new Error("it must hold one line of ASCII without spaces, and nothing else");
    return { value, file, isNew };
  } catch (cause) {
    throw new SetupError(`Cannot use ${file}: ${messageOf(cause)}.`, { cause });
  }
}
