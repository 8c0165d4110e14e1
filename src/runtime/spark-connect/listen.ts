import { status } from "@grpc/grpc-js";
import { tableFromIPC } from "@uwdata/flechette";
import type { EngineAddress, Progress } from "../../engines/driver.ts";
import type { Call } from "./connection.ts";
import { callFailure, causeOf, isCondition, isThrown } from "./errors.ts";
import { decode } from "./messages.ts";

/** It does not know the session or the run, or has ended it for want of a listener. */
export const UNKNOWN_HANDLE = "INVALID_HANDLE.";
/** Another call has attached to the run. */
const DISPLACED = "INVALID_CURSOR.DISCONNECTED";

/** Attaches to the run, from its first reply, and waits that long for its end. */
export async function listen(call: Call, engine: EngineAddress, operation: string, forMs: number): Promise<Progress> {
  const { replies, end } = await call("ReattachExecute", { operation }, { forMs });
  const results = replies.map((reply) => decode("Result", reply));
  if (results.some(({ complete }) => complete)) {
    // Arrow's buffers must be aligned, so they are copied.
    const tables = results.flatMap(({ arrowBatch }) => (arrowBatch?.data ? [new Uint8Array(arrowBatch.data)] : []));
    const rows = tables.flatMap((bytes) => tableFromIPC(bytes, { useBigInt: true }).toArray());
    return { state: "succeeded", rows: rows.map((row) => Object.values(row).map((value) => String(value ?? ""))) };
  }
  if (isCondition(end, UNKNOWN_HANDLE)) return { state: "lost" };
  if (end.code === status.OK || end.code === status.DEADLINE_EXCEEDED || isCondition(end, DISPLACED)) {
    return { state: "running" };
  }
  if (isThrown(end)) return { state: "failed", cause: await causeOf(call, engine, end) };
  throw callFailure(engine, end);
}
