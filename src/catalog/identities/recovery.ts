import { eq } from "drizzle-orm";
import { hashToken } from "../../access/authenticate.ts";
import { ADMIN_ROLE, ADMIN_USER, displayName } from "../../access/caller.ts";
import type { Secrets } from "../../access/secrets.ts";
import { beginEpoch } from "../../db/epoch.ts";
import type { Replica } from "../../db/replica.ts";
import { memberships, principals, tokens } from "../../db/schema/principals.ts";
import { serverState } from "../../db/schema/server.ts";
import { invalid } from "../../paimon/errors.ts";
import { audit, SERVER_ACTOR } from "../core/audit.ts";
import { newToken } from "./credentials.ts";
import { type Forgotten, forgetUnreadable } from "./secret-key.ts";

export interface Recovered {
  readonly token: string;
  readonly forgotten?: Forgotten | undefined;
}

/**
 * For whoever can open the database itself: makes the user `admin` an enabled administrator again, with a new token.
 * @param remainingKeys If given, whatever these keys cannot decrypt is deleted.
 */
export function recoverAdministrator(
  { db, now, newId }: Pick<Replica, "db" | "now" | "newId">,
  remainingKeys?: Secrets,
): Promise<Recovered> {
  return db.transaction(async (tx) => {
    if ((await tx.$count(serverState)) === 0) {
      throw invalid("No server has run on this database. Check --data-dir and --database-url.");
    }
    await beginEpoch(tx);
    const [token, id, time] = [newToken(), newId(), now()];
    const description = JSON.stringify("Issued by lakeward recover");
    await tx.update(principals).set({ disabled: false }).where(eq(principals.name, ADMIN_USER));
    await tx.insert(memberships).values({ role: ADMIN_ROLE, member: ADMIN_USER }).onConflictDoNothing();
    await tx.insert(tokens).values({ id, principal: ADMIN_USER, hash: hashToken(token), description, createdAt: time });
    const forgotten = remainingKeys && (await forgetUnreadable(remainingKeys, tx));
    await audit(tx, {
      time,
      actor: SERVER_ACTOR,
      operation: "recover",
      outcome: "issued",
      catalog: null,
      resourceType: "USER",
      resourceName: displayName(ADMIN_USER),
      requestId: newId(),
      detail: JSON.stringify({ id, forgotten }),
    });
    return { token, forgotten };
  });
}
