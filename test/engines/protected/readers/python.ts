import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll } from "vitest";

/** One interpreter for a file's tests. Its script hands its functions to `serve` in calls.py. */
export function usePython(interpreter: string, script: URL) {
  let python: ChildProcess;
  const waiting = [];
  beforeAll(async () => {
    python = spawn(interpreter, [fileURLToPath(script)], { stdio: ["pipe", "pipe", "inherit"] });
    createInterface(python.stdout).on("line", (line) => waiting.shift()(JSON.parse(line)));
    python.on("exit", () => {
      for (const reply of waiting.splice(0)) reply({ error: `${script} has ended` });
    });
    await once(python, "spawn");
  });
  afterAll(() => void python.kill());

  return async (call: string, ...args) => {
    if (python.exitCode !== null || python.signalCode) throw new Error(`${script} has ended`);
    python.stdin.write(`${JSON.stringify([call, ...args])}\n`);
    const { result, error } = await new Promise((resolve) => waiting.push(resolve));
    if (error) throw new Error(error);
    return result;
  };
}
