import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { and, asc, eq, gt, type SQL, sql } from "drizzle-orm";
import { hashToken } from "../../access/authenticate.ts";
import { displayName } from "../../access/caller.ts";
import { isOutsideUser } from "../../access/principal-names.ts";
import type { Database } from "../../db/database.ts";
import { announceRevocation } from "../../db/epoch.ts";
import { type Page, type PageRequest, pageSize, toPage } from "../../db/paging.ts";
import { accessKeys, tokens } from "../../db/schema/principals.ts";
import type {
  AccessKey,
  CreateAccessKeyRequest,
  CreateAccessKeyResponse,
  CreateTokenRequest,
  CreateTokenResponse,
  Token,
} from "../../generated/types.ts";
import { forbidden, invalid, notFound } from "../../paimon/errors.ts";
import { parseStored } from "../../paimon/json.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { Context } from "../core/context.ts";
import { demandAdmin, demandPrivilege } from "../core/objects/guard.ts";
import { findPrincipal, principalResource } from "./principals.ts";

type CredentialTable = typeof tokens | typeof accessKeys;

/** Of each kind. Anyone may issue their own, so without a limit anyone could fill the database. */
const MAX_PER_USER = 100;

/** The prefix lets a scanner for leaked secrets recognise the value. */
function newSecret(prefix: string, bytes: number): string {
  return prefix + bytesToHex(randomBytes(bytes));
}

export function newToken(): string {
  return newSecret("lwt_", 32);
}

function demandSelfOrAdmin(context: Context, user: string): void {
  if (context.caller.admin || context.caller.user === `user:${user}`) return;
  const message = `User ${displayName(context.caller.user)} needs the role admin to act for user ${user}.`;
  throw forbidden(message, principalResource("user", user));
}

function demandMayList(context: Context, user: string): void {
  if (context.caller.user !== `user:${user}`) demandPrivilege(context, "AUDIT");
}

/**
 * It is refused untrusted credentials too, and the withdrawal of trust: an administrator's would otherwise reach a new
 * trusted one in two steps.
 */
function demandUntrustedCaller({ caller }: Context, user: string): void {
  if (!caller.trusted) return;
  const cause = `User ${displayName(caller.user)} is signed in as a trusted engine, which may not issue or mark a way to sign in.`;
  throw forbidden(`${cause} Sign in without trust for this.`, principalResource("user", user));
}

function demandMayIssue(context: Context, user: string, trusted: boolean): void {
  demandSelfOrAdmin(context, user);
  if (trusted) demandAdmin(context);
  demandUntrustedCaller(context, user);
}

function toToken({ id, description, trusted, createdAt, expiresAt }: typeof tokens.$inferSelect): Token {
  return { id, description: parseStored(description), trusted, createdAt, expiresAt };
}

function toAccessKey({ id, description, trusted, createdAt }: typeof accessKeys.$inferSelect): AccessKey {
  return { accessKeyId: id, description: parseStored(description), trusted, createdAt };
}

function ofUserWithId(table: CredentialTable, user: string, id: string): SQL | undefined {
  return and(eq(table.principal, `user:${user}`), eq(idText(table), id));
}

function ofUserAfterToken(table: CredentialTable, user: string, { pageToken }: PageRequest): SQL | undefined {
  return and(eq(table.principal, `user:${user}`), gt(idText(table), pageToken ?? ""));
}

/** As text, so that any id that a caller sends can be compared with it. */
function idText(table: CredentialTable): SQL {
  return sql`${table.id}::text collate "C"`;
}

/** No epoch begins: replicas cache only the credentials that they have accepted. */
async function issue(
  context: Context,
  user: string,
  table: CredentialTable,
  row: CredentialTable["$inferInsert"],
  detail: object,
): Promise<void> {
  const resource = principalResource("user", user);
  if (isOutsideUser(user)) {
    throw invalid(`User ${user} signs in through the identity provider only. Create a local user for this.`, resource);
  }
  await context.services.db.transaction(async (tx) => {
    await findPrincipal(tx, "user", user, "no key update");
    if ((await tx.$count(table, eq(table.principal, row.principal))) >= MAX_PER_USER) {
      throw invalid(`User ${user} has reached the limit of ${MAX_PER_USER} of these. Revoke one first.`, resource);
    }
    await tx.insert(table).values(row);
    await audit(tx, { ...auditEntry(context, resource, detail), outcome: "issued" });
  });
}

async function revoke(context: Context, user: string, table: CredentialTable, type: string, id: string): Promise<void> {
  demandSelfOrAdmin(context, user);
  await context.services.db.transaction(async (tx) => {
    await announceRevocation(tx, `user:${user}`, context.requestId);
    await findPrincipal(tx, "user", user);
    const revoked = await tx
      .delete(table)
      .where(ofUserWithId(table, user, id))
      .returning({ id: table.id });
    if (revoked.length === 0) throw notFound(type, id, `User ${user} has nothing with the id ${id} to revoke.`);
    await audit(tx, auditEntry(context, principalResource("user", user), { id }));
  });
}

/** @param update Sets the mark, and returns the rows that it found. */
async function mark<Row>(
  context: Context,
  user: string,
  type: string,
  change: { readonly id: string; readonly trusted: boolean },
  update: (tx: Database) => Promise<Row[]>,
): Promise<Row> {
  demandAdmin(context);
  demandUntrustedCaller(context, user);
  return context.services.db.transaction(async (tx) => {
    await announceRevocation(tx, `user:${user}`, context.requestId);
    await findPrincipal(tx, "user", user);
    const [row] = await update(tx);
    if (!row) throw notFound(type, change.id, `User ${user} has nothing with the id ${change.id} to mark.`);
    await audit(tx, auditEntry(context, principalResource("user", user), change));
    return row;
  });
}

export async function listTokens(context: Context, user: string, request: PageRequest): Promise<Page<Token>> {
  demandMayList(context, user);
  const { db } = context.services;
  await findPrincipal(db, "user", user);
  const rows = await db
    .select()
    .from(tokens)
    .where(ofUserAfterToken(tokens, user, request))
    .orderBy(asc(tokens.id))
    .limit(pageSize(request));
  return toPage(rows.map(toToken), request, ({ id }) => id);
}

export async function createToken(
  context: Context,
  user: string,
  { description = null, expiresAt = null, trusted = false }: CreateTokenRequest,
): Promise<CreateTokenResponse> {
  demandMayIssue(context, user, trusted);
  if (expiresAt !== null && expiresAt <= context.time) {
    throw invalid(`expiresAt is ${expiresAt}, which is in the past. Give it in milliseconds since 1970.`);
  }
  const token = newToken();
  const id = context.services.newId();
  const shown = { id, description, trusted, createdAt: context.time, expiresAt };
  const row = { ...shown, description: JSON.stringify(description), principal: `user:${user}`, hash: hashToken(token) };
  await issue(context, user, tokens, row, { id, expiresAt, trusted });
  return { ...shown, token };
}

export async function markToken(context: Context, user: string, id: string, trusted: boolean): Promise<Token> {
  const row = await mark(context, user, "TOKEN", { id, trusted }, (tx) =>
    tx
      .update(tokens)
      .set({ trusted })
      .where(ofUserWithId(tokens, user, id))
      .returning(),
  );
  return toToken(row);
}

export function revokeToken(context: Context, user: string, id: string): Promise<void> {
  return revoke(context, user, tokens, "TOKEN", id);
}

export async function listAccessKeys(context: Context, user: string, request: PageRequest): Promise<Page<AccessKey>> {
  demandMayList(context, user);
  const { db } = context.services;
  await findPrincipal(db, "user", user);
  const rows = await db
    .select()
    .from(accessKeys)
    .where(ofUserAfterToken(accessKeys, user, request))
    .orderBy(asc(accessKeys.id))
    .limit(pageSize(request));
  return toPage(rows.map(toAccessKey), request, ({ accessKeyId }) => accessKeyId);
}

export async function createAccessKey(
  context: Context,
  user: string,
  { description = null, trusted = false }: CreateAccessKeyRequest,
): Promise<CreateAccessKeyResponse> {
  demandMayIssue(context, user, trusted);
  const id = newSecret("LWK", 12).toUpperCase();
  const secretAccessKey = newSecret("lws_", 32);
  const secret = await context.services.secrets.seal(secretAccessKey);
  const createdAt = context.time;
  const row = { id, principal: `user:${user}`, secret, description: JSON.stringify(description), trusted, createdAt };
  await issue(context, user, accessKeys, row, { id, trusted });
  return { accessKeyId: id, secretAccessKey, description, trusted, createdAt };
}

export async function markAccessKey(context: Context, user: string, id: string, trusted: boolean): Promise<AccessKey> {
  const row = await mark(context, user, "ACCESS_KEY", { id, trusted }, (tx) =>
    tx
      .update(accessKeys)
      .set({ trusted })
      .where(ofUserWithId(accessKeys, user, id))
      .returning(),
  );
  return toAccessKey(row);
}

export function revokeAccessKey(context: Context, user: string, id: string): Promise<void> {
  return revoke(context, user, accessKeys, "ACCESS_KEY", id);
}
