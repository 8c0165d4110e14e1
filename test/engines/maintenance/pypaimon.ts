import { type ChildProcess, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll } from "vitest";
import type { Api } from "../../support/api.ts";

/** One interpreter for a file's tests, since importing pypaimon takes seconds. The calls are in pypaimon_calls.py. */
export function usePypaimon() {
  let python: ChildProcess;
  let replies: AsyncIterator<string>;
  beforeAll(() => {
    const script = fileURLToPath(new URL("pypaimon_calls.py", import.meta.url));
    python = spawn(process.env.LAKEWARD_TEST_PYTHON, [script], { stdio: ["pipe", "pipe", "inherit"] });
    replies = createInterface(python.stdout)[Symbol.asyncIterator]();
  });
  afterAll(() => void python.kill());

  return async (call: string, { url, token, path }: Api, ...rest) => {
    const options = { metastore: "rest", uri: url, warehouse: path.catalog, "token.provider": "bear", token };
    python.stdin.write(`${JSON.stringify([call, options, `${path.database}.${path.table}`, ...rest])}\n`);
    const { result, error } = JSON.parse((await replies.next()).value);
    if (error) throw new Error(error);
    return result;
  };
}
