import { sql } from "drizzle-orm";
import { currentEpoch } from "../db/epoch.ts";
import { outageOf } from "../db/outages.ts";
import { memoizePer, type Replica } from "../db/replica.ts";
import { serverState } from "../db/schema/server.ts";
import { dropReadOnlyConnections } from "./core/failures.ts";

const READY_WITHIN_MS = 3_000;
/** Under the one second that Kubernetes gives a probe by default. */
const EMBEDDED_WAIT_MS = 500;
/** Far longer than any request at the size limits keeps the embedded database busy. */
const EMBEDDED_STUCK_MS = 120_000;

export type Readiness = "ready" | `database ${"read-only" | "busy" | "unreachable" | "busy or unreachable"}`;

async function probe(replica: Replica): Promise<Readiness> {
  try {
    await currentEpoch(replica);
    // It changes no row and waits for none, but is refused wherever a commit would be.
    await replica.db.update(serverState).set({ only: true }).where(sql`false`);
    return "ready";
  } catch (error) {
    dropReadOnlyConnections(replica, error);
    const outage = outageOf(error);
    if (outage === "readOnly") return "database read-only";
    return outage === "busy" ? "database busy" : "database unreachable";
  }
}

const unanswered = memoizePer<Replica, { probe?: { since: number; answer: Promise<Readiness> } | undefined }>(
  () => ({}),
);

/**
 * The embedded database runs one statement at a time, and fails at once if it has stopped. So a wait means that it is at
 * work, and there is no other replica to send requests to meanwhile.
 */
async function embeddedReadiness(replica: Replica): Promise<Readiness> {
  const state = unanswered(replica);
  state.probe ??= {
    since: replica.now(),
    answer: probe(replica).finally(() => {
      state.probe = undefined;
    }),
  };
  const { since, answer } = state.probe;
  const answered = await Promise.race([answer, replica.sleep(EMBEDDED_WAIT_MS)]);
  return answered ?? (replica.now() - since < EMBEDDED_STUCK_MS ? "ready" : "database busy");
}

export async function readinessOf(replica: Replica): Promise<Readiness> {
  if (replica.writesFinished) return embeddedReadiness(replica);
  return (await Promise.race([probe(replica), replica.sleep(READY_WITHIN_MS)])) ?? "database busy or unreachable";
}
