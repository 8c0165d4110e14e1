import { perProcess, type Replica } from "../../db/replica.ts";
import { LIMITS } from "../../paimon/limits.ts";
import { BodyBudget, HOLDER_BYTES } from "./body-budget.ts";
import type { UnreadBody } from "./link.ts";
import { Upload } from "./upload.ts";

const MAX_UNPROVEN_UPLOADS = 256;

/** A body takes many times its size until it is answered. What anyone could have sent is kept apart from the users'. */
const bodiesOf = perProcess(() => ({
  proven: new BodyBudget(2 * HOLDER_BYTES),
  unproven: new BodyBudget(HOLDER_BYTES),
  arrivingUnproven: new Set<Upload>(),
}));

/** A body that is being read, whose memory must be released once the request has been answered. */
export interface Reading {
  readonly bytes: Promise<Uint8Array>;
  release(): void;
}

export function readProven(replica: Replica, user: string, body: UnreadBody): Reading {
  const upload = new Upload(replica, bodiesOf(replica).proven, user, body, LIMITS.bodyBytes);
  return { bytes: upload.read(), release: () => upload.release() };
}

/** When there are too many, the oldest goes. To refuse the newest would let stalled ones lock an honest sender out. */
export function readUnproven(replica: Replica, address: string, body: UnreadBody, limit: number): Reading {
  const { unproven, arrivingUnproven: arriving } = bodiesOf(replica);
  const [oldest] = arriving;
  if (oldest && arriving.size >= MAX_UNPROVEN_UPLOADS) {
    arriving.delete(oldest);
    oldest.evict();
  }
  const upload = new Upload(replica, unproven, address, body, limit);
  arriving.add(upload);
  return { bytes: upload.read().finally(() => arriving.delete(upload)), release: () => upload.release() };
}
