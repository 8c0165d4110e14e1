import type { CatalogContext } from "../../catalog/core/context.ts";
import { getTableRecord } from "../../catalog/hive/tables/read.ts";
import type { TableRecord } from "../../catalog/hive/tables/record.ts";
import { deleteVersions, getVersion, listVersions } from "../../catalog/hive/tables/versions.ts";
import type { TableVersion } from "../../generated/dlf/types.ts";
import type { Handlers, Session } from "./handler.ts";
import { locate, type NamesTable } from "./locate.ts";
import { describeTable } from "./table-shape.ts";
import { numericToken, windowOf } from "./wire-format.ts";

async function openRecord(input: NamesTable, session: Session): Promise<[CatalogContext, TableRecord]> {
  const [context, name] = await locate(input, session);
  return [context, await getTableRecord(context, name)];
}

function describeVersion(record: TableRecord): TableVersion {
  return { Table: describeTable(record), VersionId: record.schema.id };
}

export const versionHandlers = {
  async GetTableVersion(input, session) {
    return { TableVersion: describeVersion(await getVersion(...(await openRecord(input, session)), input.VersionId)) };
  },

  async ListTableVersions(input, session) {
    const { items, next } = await listVersions(
      ...(await openRecord(input, session)),
      windowOf(input).size,
      numericToken(input),
    );
    return { TableVersions: items.map(describeVersion), NextPageToken: String(next ?? "") };
  },

  DeleteTableVersion: async (input, session) =>
    deleteVersions(...(await openRecord(input, session)), [input.VersionId]),
  BatchDeleteTableVersions: async (input, session) =>
    deleteVersions(...(await openRecord(input, session)), input.VersionIds),
} satisfies Handlers<"versions">;
