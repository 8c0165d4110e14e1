import {
  bindingsOn,
  bindMask,
  listBindings,
  type MaskBinding,
  unbindMask,
} from "../../catalog/hive/access/function-masks.ts";
import { getTableRecord } from "../../catalog/hive/tables/read.ts";
import { pageSize } from "../../db/paging.ts";
import type { MaskBinding as Reply } from "../../generated/las/types.ts";
import type { Handlers, Session } from "./handler.ts";
import { tableName } from "./tables.ts";
import { DONE } from "./wire-format.ts";

function describer(catalogName: string, { label }: Session): (binding: MaskBinding) => Reply {
  return ({ table, column, mask }) => ({
    CatalogName: label(catalogName),
    SchemaName: table.database,
    TableName: table.object,
    ColumnName: column,
    MaskFuncCatalogName: mask ? label(mask.catalog) : "",
    MaskFuncSchemaName: mask?.database ?? "",
    MaskFuncName: mask?.object ?? "",
  });
}

export const maskHandlers = {
  async BindColumnMask(input, { open }) {
    const mask = {
      context: await open(input.UdfCatalogName ?? input.CatalogName),
      database: input.UdfSchemaName,
      object: input.UDFName,
    };
    await bindMask(await open(input.CatalogName), tableName(input), input.ColName, mask);
    return DONE;
  },

  async UnbindColumnMask(input, { open, label }) {
    const { UdfCatalogName: catalog, UdfSchemaName: database, UDFName: object } = input;
    const isMeant = ({ mask }: MaskBinding): boolean =>
      !mask ||
      (label(catalog ?? mask.catalog) === label(mask.catalog) &&
        (database ?? mask.database) === mask.database &&
        (object ?? mask.object) === mask.object);
    await unbindMask(await open(input.CatalogName), tableName(input), input.ColName, isMeant);
    return DONE;
  },

  async GetColumnMaskBindings(input, session) {
    const context = await session.open(input.CatalogName);
    const { object } = await getTableRecord(context, tableName(input));
    return { Bindings: (await bindingsOn(context, object.id)).map(describer(context.catalog.name, session)) };
  },

  async ListColumnMaskBindings({ CatalogName, SchemaName, TableName, MaxResults, NextCursor = 0 }, session) {
    const context = await session.open(CatalogName);
    const size = pageSize({ maxResults: MaxResults });
    const found = await listBindings(context, { database: SchemaName, object: TableName }, NextCursor, size + 1);
    return {
      Bindings: found.slice(0, size).map(describer(context.catalog.name, session)),
      NextCursor: found.length > size ? String(found[size - 1]?.id) : "",
    };
  },
} satisfies Handlers<"masks">;
