import { and, eq, isNotNull, notInArray, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { keyIdOf, MIN_KEY_LENGTH, type Secrets } from "../../access/secrets.ts";
import type { Database } from "../../db/database.ts";
import { beginEpoch } from "../../db/epoch.ts";
import { catalogs } from "../../db/schema/catalogs.ts";
import { engines } from "../../db/schema/engines.ts";
import { accessKeys, secretKeys } from "../../db/schema/principals.ts";
import { webhooks } from "../../db/schema/webhooks.ts";
import { invalid } from "../../paimon/errors.ts";

interface Sealed {
  readonly kind: "accessKeys" | "storageSettings" | "engineTokens" | "webhookSecrets";
  readonly text: string;
  /** Does nothing if the value has changed since it was read. */
  replace(text: string): PromiseLike<unknown>;
  discard(): PromiseLike<unknown>;
}

/** The values of a column that may be null, so that its rows outlast them. */
async function sealedIn(tx: Database, kind: Sealed["kind"], id: PgColumn, column: PgColumn): Promise<Sealed[]> {
  const rows = await tx
    .select({ key: sql<string>`${id}`, text: sql<string>`${column}` })
    .from(column.table)
    .where(isNotNull(column));
  return rows.map(({ key, text }) => {
    const replace = (next: string | null): PromiseLike<unknown> =>
      tx.execute(
        sql`update ${column.table} set ${sql.identifier(column.name)} = ${next} where ${and(eq(id, key), eq(column, text))}`,
      );
    return { kind, text, replace, discard: () => replace(null) };
  });
}

/** Everything in the database that is encrypted. */
async function sealedValues(tx: Database): Promise<Sealed[]> {
  const keys = (await tx.select().from(accessKeys)).map(({ id, secret }): Sealed => {
    const row = eq(accessKeys.id, id);
    return {
      kind: "accessKeys",
      text: secret,
      replace: (text) => tx.update(accessKeys).set({ secret: text }).where(row),
      discard: () => tx.delete(accessKeys).where(row),
    };
  });
  return [
    ...keys,
    ...(await sealedIn(tx, "storageSettings", catalogs.id, catalogs.storage)),
    ...(await sealedIn(tx, "engineTokens", engines.id, engines.token)),
    ...(await sealedIn(tx, "webhookSecrets", webhooks.id, webhooks.secrets)),
  ];
}

/** The fingerprints of the keys that the database is encrypted with. */
async function keysInUse(tx: Database, values: readonly Sealed[]): Promise<string[]> {
  const stored = await tx.select().from(secretKeys);
  return [...stored.map(({ fingerprint }) => fingerprint), ...values.map(({ text }) => keyIdOf(text))];
}

/** A weak key that is in use stays usable, or its deployment could not start, not even to rotate it. */
function refuseNewWeakKey({ isWeak, keyIds: [newest = ""] }: Secrets, inUse: readonly string[]): void {
  if (!isWeak || inUse.includes(newest)) return;
  throw invalid(
    `LAKEWARD_SECRET_KEY is too short: its first key, which encrypts, needs ${MIN_KEY_LENGTH} or more characters. ` +
      "Make one with `openssl rand -hex 32`. Older keys of any length may follow it, after commas.",
  );
}

/**
 * Call it in a transaction, at start and after a restore. It refuses keys that cannot read the database, and otherwise
 * encrypts everything under the first of them, after which the others can be retired.
 */
export async function applySecretKey({ secrets }: { secrets: Secrets }, tx: Database): Promise<void> {
  await beginEpoch(tx);
  const values = await sealedValues(tx);
  const inUse = await keysInUse(tx, values);
  const lacking = inUse.find((id) => !secrets.keyIds.includes(id));
  if (lacking !== undefined) {
    throw invalid(
      `LAKEWARD_SECRET_KEY lacks the key that this database is encrypted with (fingerprint ${lacking}). Add it, ` +
        "after a comma if there is a newer one; a generated key is in the data directory's file secret-key. " +
        "If it is lost, use --forget-secrets with `lakeward recover`, or with `lakeward restore` for a backup.",
    );
  }
  refuseNewWeakKey(secrets, inUse);

  const [newest] = secrets.keyIds;
  if (newest === undefined) return;
  for (const { text, replace } of values) {
    if (keyIdOf(text) !== newest) await replace(await secrets.seal(await secrets.open(text)));
  }
  await tx.delete(secretKeys);
  await tx.insert(secretKeys).values({ fingerprint: newest });
}

/** Lets the database be opened without the keys that it was started with, as long as no value needs them. */
export async function forgetOtherKeys({ keyIds }: Secrets, tx: Database): Promise<void> {
  await tx.delete(secretKeys).where(notInArray(secretKeys.fingerprint, [...keyIds]));
}

export type Forgotten = Record<Sealed["kind"], number>;

/** Deletes what none of the keys can read, so that the server starts again. */
export async function forgetUnreadable(secrets: Secrets, tx: Database): Promise<Forgotten> {
  const forgotten = { accessKeys: 0, storageSettings: 0, engineTokens: 0, webhookSecrets: 0 };
  const values = await sealedValues(tx);
  refuseNewWeakKey(secrets, await keysInUse(tx, values));
  for (const { kind, text, discard } of values) {
    if (secrets.keyIds.includes(keyIdOf(text))) continue;
    await discard();
    forgotten[kind]++;
  }
  await forgetOtherKeys(secrets, tx);
  return forgotten;
}
