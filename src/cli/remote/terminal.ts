import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { CommandError, EXIT } from "./exit.ts";
import { plain } from "./output.ts";

/** Ctrl-C and Ctrl-D end the command. */
async function answerTo(question: string, output: Writable): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output, terminal: true });
  try {
    return await terminal.question(question);
  } catch {
    throw new CommandError("Nothing was changed.", EXIT.failed);
  } finally {
    terminal.close();
  }
}

export async function agrees(question: string): Promise<boolean> {
  return /^y(es)?$/i.test((await answerTo(`${plain(question)} [y/N] `, process.stderr)).trim());
}

/** For an offer that follows the command's work. Ctrl-C declines it, and so does a command whose output is captured. */
export async function accepts(offer: string): Promise<boolean> {
  const isWatched = [process.stdin, process.stdout, process.stderr].every(({ isTTY }) => isTTY);
  return isWatched && agrees(offer).catch(() => false);
}

/** Typed without an echo, or else all of standard input. An argument would show in the process list. */
export async function readSecret(name: string): Promise<string> {
  if (!process.stdin.isTTY) return legacyHookDecode(await buffer(process.stdin)).replace(/[\r\n]+$/, "");
  const typed = answerTo("", new Writable({ write: (_chunk, _encoding, done) => done() }));
  process.stderr.write(`${name}: `);
  return typed.finally(() => process.stderr.write("\n"));
}
