import { eq } from "drizzle-orm";
import { objects } from "../../db/schema/objects.ts";
import { tableKind } from "../../paimon/schema/table-kind.ts";
import type { CatalogContext } from "../core/context.ts";
import { attempt } from "../core/failures.ts";
import { MAIN } from "../core/names.ts";
import { TABLE } from "../core/objects/find.ts";
import { newObject } from "../core/objects/write.ts";
import { pinIfDue } from "../pins/pins.ts";
import { lookUpById } from "../state/lookup.ts";
import { hasBranch } from "../state/table.ts";
import { createdId } from "../state/warehouses/directories.ts";
import type { Reading } from "../statistics/read.ts";
import { type contentOf, insertTable } from "../tables/create.ts";
import { completeImport } from "./branches.ts";
import type { Candidate } from "./checks.ts";
import { ensureDatabase } from "./databases.ts";

interface CheckedTable extends Candidate {
  readonly key: string;
  readonly content: NonNullable<Awaited<ReturnType<typeof contentOf>>>;
  readonly readings: Map<string, Reading>;
  readonly isProtected: boolean;
}

/** Enters a table that has passed every check, with its branches, statistics and pins. */
export async function recordTable(context: CatalogContext, table: CheckedTable): Promise<void> {
  const { services } = context;
  const { name, location, key, content } = table;
  const database = await ensureDatabase(context, table.database);
  const fresh = newObject(context, database, { ...TABLE, name, subtype: tableKind(content.schema.options) });
  // A table that a restored database has forgotten gets its id back, so that its writers can go on.
  const former = createdId(location);
  const id = former && (await services.db.$count(objects, eq(objects.id, former))) === 0 ? former : fresh.id;
  const object = { ...fresh, id, protected: table.isProtected };
  await insertTable(context, { database, object, location, key, external: false, origin: "chosen", ...content });
  const main = await lookUpById(services, id, MAIN);
  await completeImport(context, main, table.readings);
  if (main && hasBranch(main)) await attempt(services, "pin a table's branches", () => pinIfDue(context, main));
}
