import {
  createLock,
  getLock,
  type LockedName,
  type LockState,
  releaseLock,
  renewLock,
} from "../../catalog/hive/locks.ts";
import type { LockStatus } from "../../generated/dlf/types.ts";
import type { Handlers } from "./handler.ts";
import { locate } from "./locate.ts";

function status({ id, acquired }: LockState): { LockStatus: LockStatus } {
  return { LockStatus: { LockId: id, LockState: acquired ? "ACQUIRED" : "NOT_ACQUIRED" } };
}

export const lockHandlers = {
  async CreateLock({ LockObjList }, session) {
    const names: LockedName[] = [];
    for (const one of LockObjList) {
      const [context, { database, object }] = await locate({ TableName: "", ...one }, session);
      names.push({ context, database, table: object, partition: one.PartitionName });
    }
    return status(await createLock(session.server, names));
  },
  GetLock: async ({ LockId }, { server }) => status(await getLock(server, LockId)),
  RefreshLock: ({ LockId }, { server }) => renewLock(server, LockId),
  UnLock: ({ LockId }, { server }) => releaseLock(server, LockId),
  AbortLock: ({ LockId }, { server }) => releaseLock(server, LockId),
} satisfies Handlers<"locks">;
