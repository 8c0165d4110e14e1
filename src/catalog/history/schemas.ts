import { type Page, type PageRequest, pageOfIds } from "../../db/paging.ts";
import { invalid, notFound } from "../../paimon/errors.ts";
import { parseSchemaFile, type StoredSchema } from "../../paimon/schema/table-schema.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { changeTable } from "../changes/change.ts";
import { deletions } from "../changes/intent.ts";
import { openPaimonTable, openTable, readable } from "../changes/open.ts";
import { openCopy } from "../copies/open.ts";
import { auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { visibleSchema } from "../policies/visible-schema.ts";
import { type BranchFiles, filesOf } from "../state/files.ts";
import { checkKeysReach } from "../state/key-reach.ts";
import type { TableRef } from "../state/ref.ts";
import { branchResource, isPaimonTable, schemaOf, type TableState } from "../state/table.ts";
import { requireReadBranches } from "./branches.ts";
import { pageOfWholeFiles } from "./file-pages.ts";
import { JobGuard } from "./job-guard.ts";

/** Newest first. A table that has no schema files has its current schema alone. */
export async function listSchemas(
  context: CatalogContext,
  ref: TableRef,
  request: PageRequest,
): Promise<Page<StoredSchema>> {
  const state = (await openCopy(context, ref)) ?? (await openTable(context, ref, "read"));
  if (!isPaimonTable(state)) {
    const { items, nextPageToken } = pageOfIds([state.branch.schemaId], request);
    return { items: items.map(() => schemaOf(state.branch)), nextPageToken };
  }
  const files = filesOf(context, await readable(context, state));
  const ids = await files.ids("schema");
  const { items, nextPageToken } = await pageOfWholeFiles(files, request, {
    folder: "schema",
    keysOf: (page) => pageOfIds(ids, page),
    parse: parseSchemaFile,
  });
  return { items: items.map((schema) => visibleSchema(context, state.object, schema)), nextPageToken };
}

async function findSchema(context: CatalogContext, state: TableState, version: string): Promise<StoredSchema> {
  const onlyOne = !isPaimonTable(state);
  if (version === "LATEST" || version === String(state.branch.schemaId) || (onlyOne && version === "EARLIEST")) {
    return schemaOf(state.branch);
  }
  if (onlyOne || !/^(EARLIEST|\d{1,15})$/.test(version)) throw notFound("SCHEMA", version);
  const files = filesOf(context, await readable(context, state));
  const schema = await files.schema(version === "EARLIEST" ? (await files.ids("schema"))[0] : Number(version));
  if (!schema) throw notFound("SCHEMA", version);
  return schema;
}

/** @param version `EARLIEST`, `LATEST` or a schema's id. */
export async function getSchema(context: CatalogContext, ref: TableRef, version: string): Promise<StoredSchema> {
  const state = (await openCopy(context, ref)) ?? (await openTable(context, ref, "read"));
  return visibleSchema(context, state.object, await findSchema(context, state, version));
}

/** A snapshot's schema id can be lower than its predecessor's, so every file is read. */
async function checkUnreferenced(files: BranchFiles, keptId: number): Promise<void> {
  for (const folder of ["snapshot", "tag", "changelog"] as const) {
    const keys: (number | string)[] = folder === "tag" ? await files.names(folder) : await files.ids(folder);
    for await (const [, text] of files.readEach(folder, keys.reverse())) {
      const { schemaId } = parseSnapshotFile(text);
      if (schemaId <= keptId) continue;
      throw invalid(
        `Cannot rollback to schema ${keptId}, schema ${schemaId} is still referenced by snapshots/tags/changelogs.`,
      );
    }
  }
}

export async function rollbackSchema(context: CatalogContext, ref: TableRef, schemaId: number | bigint): Promise<void> {
  await changeTable(context, await openPaimonTable(context, ref, "alter"), {}, async (held) => {
    const files = filesOf(context, held);
    const ids = await files.ids("schema");
    const schema = await files.schema(ids.find((id) => id === schemaId));
    // Java would read a 404 as a missing table.
    if (!schema) throw invalid(`Schema ${schemaId} does not exist.`, { type: "SCHEMA", name: String(schemaId) });
    (await JobGuard.read(context, held, `roll back to schema ${schema.id}`)).dropSchemas(held.branch.name);
    await checkUnreferenced(files, schema.id);
    await requireReadBranches(context, held, schema);
    checkKeysReach(context.catalog, held.table, schema.options, schemaOf(held.branch).options);

    const newer = ids.filter((id) => id > schema.id).reverse();
    return {
      steps: deletions(newer.map((id) => files.path("schema", id))),
      effects: [{ do: "setSchema", branchId: held.branch.id, schema }],
      audit: auditEntry(context, branchResource(held, ref.branch), { from: held.branch.schemaId, to: schema.id }),
    };
  });
}
