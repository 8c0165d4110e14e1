import { and, gt, isNull, or } from "drizzle-orm";
import { PUBLIC_ROLE } from "../../access/caller.ts";
import { isAnyOf } from "../../db/lists.ts";
import { type Page, type PageRequest, readPage } from "../../db/paging.ts";
import { accessKeys, memberships, tokens } from "../../db/schema/principals.ts";
import type { NarrowedReader } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import type { Context } from "../core/context.ts";
import { isUuid } from "../core/names.ts";
import { demandPrivilege } from "../core/objects/guard.ts";
import { mappedRoles } from "./last-seen.ts";
import { type GroupHolders, groupHolders, narrowedRoles, narrowedUsers } from "./narrowed-holders.ts";
import { type NarrowedTable, narrowedTableIds, narrowedTables } from "./narrowed-tables.ts";

interface Found {
  /** The table's id, a space, and the reader. */
  readonly key: string;
  readonly table: NarrowedTable;
  readonly reader: string;
}

async function findAfter(context: Context, holders: GroupHolders, key: string, limit: number): Promise<Found[]> {
  const { db } = context.services;
  const [, lastTable = "", lastReader = ""] = /^(\S+) (.+)$/s.exec(key) ?? [];
  if (key && !isUuid(lastTable)) throw invalid("The page marker is not one that this list gave out.");
  const found: Found[] = [];
  // Tables that name the same principals have the same readers, and share a query.
  const known = new Map<string, string[]>();
  let ids = key ? [lastTable] : await narrowedTableIds(db, undefined, limit);
  while (ids.length > 0) {
    for (const table of await narrowedTables(context, ids)) {
      // Every role sorts before every user.
      const after = table.id === lastTable ? lastReader : "";
      const roles = narrowedRoles(table, holders).filter((role) => role > after);
      const shape = JSON.stringify([after, table.rules.map(({ principal }) => principal), table.using, table.managing]);
      const users = known.get(shape) ?? (await narrowedUsers(db, table, holders, after, limit - found.length));
      known.set(shape, users);
      found.push(...[...roles, ...users].map((reader) => ({ key: `${table.id} ${reader}`, table, reader })));
      if (found.length >= limit) return found;
    }
    ids = await narrowedTableIds(db, ids.at(-1), limit);
  }
  return found;
}

async function describe({ services, time }: Context, holders: GroupHolders, found: Found[]): Promise<NarrowedReader[]> {
  const { db } = services;
  const readers = [...new Set(found.map(({ reader }) => reader))];
  const [joined, credentials] = await Promise.all([
    db.select().from(memberships).where(isAnyOf(memberships.member, readers)),
    db
      .select({ principal: tokens.principal, trusted: tokens.trusted })
      .from(tokens)
      .where(and(isAnyOf(tokens.principal, readers), or(isNull(tokens.expiresAt), gt(tokens.expiresAt, time))))
      .unionAll(
        db
          .select({ principal: accessKeys.principal, trusted: accessKeys.trusted })
          .from(accessKeys)
          .where(isAnyOf(accessKeys.principal, readers)),
      ),
  ]);
  const held = new Map(readers.map((reader) => [reader, new Set([reader, PUBLIC_ROLE])]));
  for (const { member, role } of joined) held.get(member)?.add(role);
  for (const [role, users] of holders) for (const user of users) held.get(user)?.add(role);
  const trustOf = new Map<string, boolean[]>(readers.map((reader) => [reader, []]));
  for (const { principal, trusted } of credentials) trustOf.get(principal)?.push(trusted);

  return found.map(({ table, reader }) => {
    const own = trustOf.get(reader) ?? [];
    const trustedCredentials = own.filter(Boolean).length;
    const rules = table.rules.filter(({ principal }) => held.get(reader)?.has(principal));
    const readsCopy = table.hasCopies && table.reading.some((principal) => held.get(reader)?.has(principal));
    return {
      ...table.names,
      reader,
      rules,
      readsCopy,
      trustedCredentials,
      untrustedCredentials: own.length - trustedCredentials,
    };
  });
}

/**
 * Everyone who may read or write a table, is narrowed there, and may not lift the rules. Tables come in the order of
 * their ids, so that a page need not look at those before it or after it.
 */
export async function listNarrowedReaders(context: Context, request: PageRequest): Promise<Page<NarrowedReader>> {
  demandPrivilege(context, "AUDIT");
  const holders = await groupHolders(context.services.db, await mappedRoles(context.services));
  const page = await readPage(
    request,
    (after, limit) => findAfter(context, holders, after, limit),
    (found) => found,
  );
  return { ...page, items: await describe(context, holders, page.items) };
}
