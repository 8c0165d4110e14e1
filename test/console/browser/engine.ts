import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { afterAll, beforeAll } from "vitest";
import { newestPypaimon } from "../../../scripts/engines/suites.ts";

type Rows = Record<string, unknown>[];

/** A running pypaimon, for tests whose tables change under an open page. Call it at the top of a test file. */
export function usePypaimon(catalog = "default") {
  let child: ChildProcessWithoutNullStreams;
  let replies: AsyncIterator<string>;
  let errors = "";
  beforeAll(async () => {
    child = spawn(await newestPypaimon(new AbortController().signal), ["test/console/browser/engine.py"]);
    child.stderr.on("data", (text) => {
      errors += text;
    });
    replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  });
  afterAll(() => void child.stdin.end());

  async function call(name: string, ...args: unknown[]) {
    child.stdin.write(`${JSON.stringify([name, catalog, ...args])}\n`);
    const { done, value } = await replies.next();
    if (done) throw new Error(`pypaimon failed to ${name}: ${errors}`);
    return JSON.parse(value);
  }
  return {
    /** The rows give the table its columns, and are its first commit. */
    create: (table: string, rows: Rows, layout = {}) => call("create", table, rows, layout),
    write: (table: string, rows: Rows) => call("write", table, rows),
    /** In the order of their `id`. */
    read: (table: string): Promise<Rows> => call("read", table),
  };
}
