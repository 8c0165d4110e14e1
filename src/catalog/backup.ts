import { displayName } from "../access/caller.ts";
import { dumpLines } from "../db/dump.ts";
import { forbidden } from "../paimon/errors.ts";
import { utf8 } from "../paimon/json.ts";
import { audit, auditEntry } from "./core/audit.ts";
import type { Context } from "./core/context.ts";
import { demandPrivilege } from "./core/objects/guard.ts";
import { closedTables } from "./permissions/closed-tables.ts";

/**
 * All catalog state as of one moment, gzipped. Stored secrets stay encrypted, and no table's files are included.
 * It is compressed into memory first, so that a slow download does not keep a transaction open.
 */
export async function backUp(context: Context): Promise<Blob> {
  demandPrivilege(context, "BACKUP");
  if ((await closedTables(context)).size > 0) {
    throw forbidden(
      `A backup holds the partitions and statistics of every table, and a row filter, mask or column grant hides some from user ${displayName(context.caller.user)}. An administrator can mark this sign-in as trusted.`,
    );
  }
  const { db } = context.services;
  await audit(db, { ...auditEntry(context, { type: "SERVER", name: "backup" }), outcome: "issued" });

  const { readable, writable } = new CompressionStream("gzip");
  const writer = writable.getWriter();
  const writing = db
    .transaction(
      async (tx) => {
        for await (const line of dumpLines(tx, context.time)) await writer.write(utf8.encode(`${line}\n`));
      },
      { isolationLevel: "repeatable read", accessMode: "read only" },
    )
    .then(
      () => writer.close(),
      (error: unknown) => writer.abort(error),
    );
  const [file] = await Promise.all([new Response(readable).blob(), writing]);
  return new Blob([file], { type: "application/gzip" });
}
