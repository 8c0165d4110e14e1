import type { CatalogContext } from "../../catalog/core/context.ts";
import { maySelect } from "../../catalog/core/objects/guard.ts";
import { bindingsOn } from "../../catalog/hive/access/function-masks.ts";
import { FORMATS } from "../../catalog/hive/tables/formats.ts";
import { type HiveColumn, type HiveTable, toHiveTable } from "../../catalog/hive/tables/model.ts";
import { getTableRecord } from "../../catalog/hive/tables/read.ts";
import type { TableRecord } from "../../catalog/hive/tables/record.ts";
import type { Column, TableDetail, TableRow } from "../../generated/las/types.ts";
import type { Identifier } from "../../generated/types.ts";
import type { Session } from "./handler.ts";
import { TABLE_FORMATS } from "./table-input.ts";
import { stamps } from "./wire-format.ts";

export function summarizeTable(
  context: CatalogContext,
  { label }: Session,
  record: TableRecord,
  table: HiveTable,
): Pick<TableRow, keyof TableRow & keyof TableDetail> {
  const { database, object, location } = record;
  const format = FORMATS[table.format].label;
  return {
    CatalogName: label(context.catalog.name),
    SchemaName: database.name,
    TableName: object.name,
    Location: location,
    TableFormat: TABLE_FORMATS.includes(format) ? format : "Hive",
    PartitionType: table.partitionColumns.length > 0 ? "PARTITION" : "NON_PARTITION",
    ...stamps(context, object),
    AllowView: maySelect(context, object),
  };
}

export async function describeTable(context: CatalogContext, session: Session, name: Identifier): Promise<TableDetail> {
  const record = await getTableRecord(context, name);
  const table = toHiveTable(record);
  const masks = new Map((await bindingsOn(context, record.object.id)).map(({ column, mask }) => [column, mask]));
  const column = ({ name, type, comment }: HiveColumn): Column => {
    const mask = masks.get(name);
    return {
      ColumnName: name,
      ColumnType: type,
      ColumnDesc: comment ?? "",
      IsPrimaryKey: table.primaryKeys.includes(name),
      MaskFunctionName: mask?.object ?? null,
      MaskFunctionCatalogName: mask ? session.label(mask.catalog) : null,
      MaskFunctionSchemaName: mask?.database ?? null,
    };
  };
  const { label, input, output } = FORMATS[table.format];
  return {
    ...summarizeTable(context, session, record, table),
    TableComment: table.comment ?? null,
    TableType: table.external ? "EXTERNAL_TABLE" : "MANAGED_TABLE",
    FileFormat: label,
    InputFormat: table.details.Sd?.InputFormat ?? input,
    OutputFormat: table.details.Sd?.OutputFormat ?? output,
    CompressFormat: table.parameters["file.compression"] ?? null,
    FieldColumns: table.columns.map(column),
    PartitionColumns: table.partitionColumns.map(column),
    TableProperties: table.parameters,
    TtlEnabled: false,
    TtlDays: null,
    TieredStorageStrategy: null,
  };
}
