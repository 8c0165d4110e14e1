import { memoizePer, type Replica } from "../../db/replica.ts";
import { CatalogError, unavailable } from "../../paimon/errors.ts";
import { inSlices } from "../../paimon/slices.ts";
import type { Context } from "../core/context.ts";
import { checkingYaml } from "./yaml.ts";

const LONG_TEXT = 32 * 1024;
const MAX_WAIT_MS = 20_000;

const queueOf = memoizePer<Replica, { last: Promise<unknown> }>(() => ({ last: Promise.resolve() }));

/** The syntax of a document can take 300 times the memory of its text, so long ones are checked one at a time. */
export function checkYaml({ services: replica, link }: Context, text: string): Promise<void> {
  if (text.length < LONG_TEXT) return inSlices(replica, checkingYaml(text));
  const deadline = replica.now() + MAX_WAIT_MS;
  const queue = queueOf(replica);
  const checked = queue.last.then(() => {
    // A client that gives up and tries again must not wait behind its own first try.
    if (link?.hasEnded) throw new CatalogError("timedOut", "The client left before its semantic view was checked.");
    if (replica.now() > deadline) throw unavailable("Too many other long semantic views are being checked. Try again.");
    return inSlices(replica, checkingYaml(text));
  });
  queue.last = checked.catch(() => undefined);
  return checked;
}
