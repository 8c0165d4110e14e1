import { type Check, optional } from "../check.ts";
import { atLeast } from "../pattern.ts";
import { same } from "../samples.ts";
import { newWriter } from "../writer.ts";

const LEASED = { options: { "rest.commit.lock-enabled": "true" } };
const REASON = "Writers after 2.1 can ask for a turn once they have lost a race. No release does yet.";

export const leaseChecks: Check[] = [
  optional(
    "leases.lifecycle",
    "One writer at a time holds the lease, renews it and releases it.",
    REASON,
    async (probe) => {
      const writer = await newWriter(probe, LEASED);
      const { table, tableId } = writer;
      const [mine, theirs] = [{ body: { tableId, commitUser: "a" } }, { body: { tableId, commitUser: "b" } }];
      const granted = { acquired: true, commitUser: "a", leaseMillis: atLeast(1) };
      const head = await writer.commit();
      await table.call("acquireCommitLock", mine, { ...granted, snapshot: same(head) });
      await table.call("acquireCommitLock", theirs, { acquired: false });
      await table.call("renewCommitLock", mine, granted);
      await table.call("releaseCommitLock", mine);
      await table.call("acquireCommitLock", theirs, { acquired: true });
    },
  ),
  optional("leases.exclusive", "Only the holder's commit lands, and it ends the lease.", REASON, async (probe) => {
    const writer = await newWriter(probe, LEASED);
    const { table, tableId } = writer;
    await table.call("acquireCommitLock", { body: { tableId, commitUser: "a" } }, { acquired: true });
    // How the other writer is turned away is not specified.
    await table.send("commitTable", { body: writer.next({ commitUser: "b" }) });
    await writer.expectHead(await writer.commit(writer.next({ commitUser: "a" })));
    await writer.commit(writer.next({ commitUser: "b" }));
  }),
];
