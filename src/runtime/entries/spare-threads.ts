/** The process that `SpareProcess` starts. */
import { messageOf } from "../../paimon/errors.ts";
import { type Answer, type CallMessage, monotonicNow } from "../disk/spare-messages.ts";
import { invokeHere } from "../disk/system-calls.ts";
import { codeOf } from "../error-code.ts";

async function answer({ id, name, args, startBy }: CallMessage): Promise<Answer<unknown>> {
  try {
    if (monotonicNow() >= startBy) throw new Error("the disk did not answer in time");
    return { id, result: await invokeHere(name, args) };
  } catch (error) {
    return { id, message: messageOf(error), code: codeOf(error) };
  }
}

/** An ordinary exit would wait for the threads that hang. */
function end(): void {
  process.kill(process.pid, "SIGKILL");
}

process.title = "lakeward-files";
// A signal to the whole group must not fail the requests that the server is finishing.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);
process.on("disconnect", end).on("error", end);
process.on("message", async (call: CallMessage) => process.send?.(await answer(call)));
process.send?.("ready");
