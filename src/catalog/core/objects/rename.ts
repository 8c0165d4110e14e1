import { eq } from "drizzle-orm";
import type { Database } from "../../../db/database.ts";
import { type ObjectRow, objects } from "../../../db/schema/objects.ts";
import type { Access, Identifier, Rename } from "../../../generated/types.ts";
import { alreadyExists, invalid, notFound } from "../../../paimon/errors.ts";
import { parseStored, stringifyJson } from "../../../paimon/json.ts";
import { inSlices } from "../../../paimon/slices.ts";
import { audit, auditEntry } from "../audit.ts";
import type { CatalogContext } from "../context.ts";
import { alteredEvent } from "../definition-changes.ts";
import { publish, renameEvent } from "../publish.ts";
import { findChild, findDatabase, type MemberKind, resolveMember } from "./find.ts";
import { checkNameFree, lockNames } from "./free-name.ts";
import { demand, type Member, mayKnowOfAbsence, refusal, resourceOf } from "./guard.ts";
import { checkNotBeingRenamed } from "./pending-renames.ts";
import type { Precondition } from "./write.ts";
import { CREATE_ACCESS, lockLive, takingName, touched } from "./write.ts";

async function destinationDatabase(
  context: CatalogContext,
  source: Member,
  name: string,
  need: Access,
): Promise<ObjectRow> {
  if (name === source.database.name) return source.database;
  // Grants on the other database will apply to it, so a move amounts to a drop and a grant.
  demand(context, source, "DROP");
  demand(context, source, "GRANT");
  const database = await findDatabase(context, name);
  if (database) return database;
  const resource = { type: "DATABASE", name };
  if (!(await mayKnowOfAbsence(context, undefined))) throw refusal(context, need, resource);
  // Clients would read a 404 as a missing source, and ignore it under IF EXISTS.
  throw invalid(`Database ${name} does not exist.`, resource);
}

/** The member as it will be after the rename, once it is clear that the caller may rename it so. */
export async function authorizeRename(
  context: CatalogContext,
  of: MemberKind,
  source: Member,
  to: Identifier,
): Promise<Member> {
  demand(context, source, "ALTER");
  const database = await destinationDatabase(context, source, to.database, CREATE_ACCESS[of.kind]);
  demand(context, database, CREATE_ACCESS[of.kind]);
  return { database, object: { ...source.object, parentId: database.id, name: to.object } };
}

/** @param current The source's row, read under a lock. Another request may have renamed it in the meantime. */
function checkRenamable(current: ObjectRow, source: Member, destination: Member): void {
  const isAt = ({ database, object }: Member): boolean =>
    current.parentId === database.id && current.name === object.name;
  const [from, to] = [resourceOf(source), resourceOf(destination)];
  if (!isAt(source)) throw notFound(from.type, from.name);
  if (isAt(destination)) throw alreadyExists(to.type, to.name);
}

/** Their databases, each once. The fixed order avoids deadlocks. */
function inLockOrder({ database: from }: Member, { database: to }: Member): ObjectRow[] {
  return from.id === to.id ? [from] : [from, to].sort((a, b) => a.id.localeCompare(b.id));
}

export interface RenameOptions<Definition> {
  readonly precondition?: Precondition | undefined;
  /** Changes the stored definition in the same transaction. */
  readonly redefine?: ((current: Definition) => Definition) | undefined;
}

export async function renameMember<Definition extends object>(
  context: CatalogContext,
  of: MemberKind,
  names: Rename,
  { precondition, redefine }: RenameOptions<Definition> = {},
): Promise<void> {
  const source = await resolveMember(context, of, names.source, "ALTER");
  const destination = await authorizeRename(context, of, source, names.destination);
  const { name, parentId } = destination.object;
  const to = resourceOf(destination);
  await context.services.db.transaction(async (tx) => {
    await precondition?.(tx);
    // Neither database may be dropped meanwhile: a drop records which tables go with it.
    for (const database of inLockOrder(source, destination)) await lockLive(tx, database, "key share");
    // Ahead of the member's row, since others lock a database first.
    await lockNames(tx, destination);
    const current = await lockLive(tx, source, "update");
    checkRenamable(current, source, destination);
    await checkNotBeingRenamed(tx, source);
    await checkNameFree(tx, destination);
    const definition = redefine && stringifyJson(redefine(parseStored(current.definition)));
    const renamed = { name, parentId, definition, ...touched(context) };
    const entry = auditEntry(context, resourceOf(source), { to: to.name });
    await publish(tx, entry, current.id, [
      ...(definition ? await inSlices(context.services, alteredEvent(of.kind, current.definition, definition)) : []),
      renameEvent(of.kind, { database: destination.database.name, object: name }),
    ]);
    await takingName(to, tx.update(objects).set(renamed).where(eq(objects.id, current.id)));
    await audit(tx, { ...entry, event: "renamed" });
  });
}

/**
 * The precondition of a change with a `renameTable` effect. Once it has passed, that effect cannot fail: see
 * pending-renames.ts.
 */
export async function reserveTableName(tx: Database, source: Member, destination: Member): Promise<void> {
  // Waits for those who are taking a name in either database, or dropping it.
  for (const database of inLockOrder(source, destination)) await lockLive(tx, database, "update");
  checkRenamable(await lockLive(tx, source, "no key update"), source, destination);
  await checkNameFree(tx, destination);
  const { type, name } = resourceOf(destination);
  if (await findChild(tx, destination.database.id, "TABLE", destination.object.name)) throw alreadyExists(type, name);
}
