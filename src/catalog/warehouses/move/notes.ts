import { and, eq, ne, or, sql } from "drizzle-orm";
import { warehouses } from "../../../db/schema/catalogs.ts";
import { copies } from "../../../db/schema/copies.ts";
import { locations, objects } from "../../../db/schema/objects.ts";
import { tables } from "../../../db/schema/tables.ts";
import { contains, registryKey } from "../../../storage/location.ts";
import { orReason } from "../../core/failures.ts";
import { COPIES_FOLDER, keyOf } from "../../core/locations.ts";
import { copiesIn } from "../../state/copies.ts";
import { TAKE_OVER } from "../../state/warehouses/ownership.ts";
import type { Destination } from "./destination.ts";
import { isGone, type Move } from "./plan.ts";

function ownershipNote({ from, to, isOurs }: Move, { mark, owner }: Destination): string | false {
  if (mark === "ours") {
    return (
      !isOurs && `This deployment does not own ${from}, which is left as it is. The move makes it the owner of ${to}.`
    );
  }
  const reason = owner
    ? `its mark names another deployment, or another copy of this database`
    : "it has no owner's mark, and may be in use under another name";
  return `The move does not make this deployment the owner of ${to}: ${reason}. If no other deployment uses it, run ${TAKE_OVER} afterwards.`;
}

async function othersUnder({ context: { services, catalog }, from }: Move): Promise<string[]> {
  const rows = await services.db
    .select({ name: objects.name, location: warehouses.location })
    .from(warehouses)
    .innerJoin(objects, eq(objects.id, warehouses.catalogId))
    .where(or(ne(warehouses.catalogId, catalog.id), ne(warehouses.location, from)))
    .orderBy(objects.name, warehouses.location);
  return rows
    .filter(({ location }) => contains(from, location))
    .map(
      ({ name, location }) =>
        `Catalog ${name} still has a warehouse at ${location}. Move it too before you delete ${from}.`,
    );
}

/** External tables and custom partitions are where their users put them, and no move takes them along. */
async function chosenPlacesUnder({ context, from }: Move): Promise<number> {
  const key = await orReason(() => keyOf(context, from));
  const isUnder = sql`starts_with(${locations.key}, ${typeof key === "string" ? key : registryKey(from)})`;
  const [found] = await context.services.db
    .select({ count: sql`count(*)`.mapWith(Number) })
    .from(locations)
    .innerJoin(tables, eq(tables.id, locations.tableId))
    .where(and(isUnder, or(eq(tables.external, true), ne(locations.partition, ""))));
  return found?.count ?? 0;
}

/** What the administrator must know before deleting the source, or must still do. Each holds before and after the switch. */
export async function notesOn(move: Move, destination: Destination): Promise<string[]> {
  const { context, from, to, source, request } = move;
  const { services, catalog } = context;
  const chosen = await chosenPlacesUnder(move);
  const copied = await services.db.$count(copies, copiesIn(services.db, catalog.id, from));
  return [
    isGone(move) &&
      `${from} is ${source}, so only the newest snapshot of each branch is known to be whole in the copy. ` +
        "Older snapshots, tags, index files and format tables are not.",
    move.isFollowing &&
      `The catalog had moved to ${to} before, so it was checked only for what this database has recorded. ` +
        `Nothing that was written to ${from} since then is carried over.`,
    destination.identity === "same" && `${to} is ${from} under another name, and not a copy. Delete neither.`,
    ownershipNote(move, destination),
    ...(await othersUnder(move)),
    chosen > 0 && `External tables or custom partitions stay under ${from} (${chosen} in all). Keep their files.`,
    copied > 0 && `Protected copies are made anew in ${to} (${copied} in all). Their readers are refused until then.`,
    copied > 0 &&
      destination.identity === "distinct" &&
      source !== "missing" &&
      `The former ones in ${from}/${COPIES_FOLDER} keep the rows that tables lose from now on. Delete them with the source.`,
    request.storage !== undefined &&
      catalog.storage !== undefined &&
      `The new storage settings also serve the external tables and custom partitions of catalog ${catalog.name}.`,
    contains(from, services.warehouse) &&
      `The server's own warehouse is still ${services.warehouse}, and new catalogs go under it. If the server is ` +
        "started with --warehouse or LAKEWARD_WAREHOUSE, change that setting; for an object store, set LAKEWARD_STORAGE too.",
  ].filter((note) => note !== false);
}
