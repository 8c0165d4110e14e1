import { deleteMaxAge, setMaxAge } from "../../catalog/iceberg/max-age.ts";
import { getIcebergStatus } from "../../catalog/iceberg/status.ts";
import { previewTable } from "../../catalog/preview/preview.ts";
import { countRows } from "../../catalog/preview/row-count.ts";
import type { Handlers } from "../handler.ts";

export const exactReadHandlers = {
  previewTable: ({ catalog, table, query }) => previewTable(catalog, table, query.limit),
  countRows: ({ catalog, table }) => countRows(catalog, table),
  getIcebergStatus: ({ catalog, table }) => getIcebergStatus(catalog, table),
  setIcebergMaxAge: ({ catalog, table, body }) => setMaxAge(catalog, table, body.seconds),
  deleteIcebergMaxAge: ({ catalog, table }) => deleteMaxAge(catalog, table),
} satisfies Handlers<"exactReads">;
