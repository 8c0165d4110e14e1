import { and, eq, sql } from "drizzle-orm";
import { needsTrust } from "../../access/rights.ts";
import { bytesOf, largePage } from "../../db/large-pages.ts";
import type { Page } from "../../db/paging.ts";
import { health } from "../../db/schema/health.ts";
import { objects } from "../../db/schema/objects.ts";
import { branches } from "../../db/schema/tables.ts";
import type { HealthStatus, TableSummary } from "../../generated/types.ts";
import { parseStored } from "../../paimon/json.ts";
import { TABLE_KINDS } from "../../paimon/schema/table-kind.ts";
import type { TableDefinition } from "../../paimon/schema/table-schema.ts";
import type { CatalogContext } from "../core/context.ts";
import { MAIN } from "../core/names.ts";
import { auditFields } from "../core/objects/audit-fields.ts";
import { readableDatabase } from "../core/objects/find.ts";
import { type ListRequest, membersInPage } from "../core/objects/list.ts";
import { isPaimonTable } from "../state/table.ts";
import { figuresOf, MEASURED } from "./figures.ts";

/** A database's tables, with the figures of `main` and the health of their worst branch. It reads no storage. */
export async function listTableSummaries(
  context: CatalogContext,
  databaseName: string,
  request: ListRequest,
): Promise<Page<TableSummary>> {
  const database = await readableDatabase(context, databaseName, "LIST");
  const status = sql<HealthStatus | null>`(
    select ${health.status} from ${health} where ${eq(health.tableId, objects.id)} order by ${health.rank} desc limit 1)`;
  const bytes = bytesOf(objects.definition, branches.definition);
  const query = context.services.db
    .select({ object: objects, definition: branches.definition, measured: MEASURED, status, bytes })
    .from(objects)
    .innerJoin(branches, and(eq(branches.tableId, objects.id), eq(branches.name, MAIN)))
    .where(await membersInPage(context, database, { kind: "TABLE", subtypes: TABLE_KINDS }, request));
  const page = await largePage(query, objects.name, request, ({ object }) => object.name);

  const summaries = page.items.map(({ object, definition, measured, status }): TableSummary => {
    const { comment, primaryKeys } = parseStored<TableDefinition>(definition);
    const summary = {
      name: object.name,
      type: object.subtype,
      owner: auditFields(object).owner,
      comment: comment ?? undefined,
      hasPrimaryKey: primaryKeys.length > 0,
    };
    if (!isPaimonTable({ database, object })) return { ...summary, figures: {} };
    if (needsTrust(context, object)) return { ...summary, figures: {}, health: "unknown" };
    return { ...summary, figures: figuresOf(measured), health: status ?? "unknown" };
  });
  return { ...page, items: summaries };
}
