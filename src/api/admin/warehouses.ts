import { moveWarehouse } from "../../catalog/warehouses/move/move.ts";
import { listWarehouses } from "../../catalog/warehouses/survey.ts";
import { takeOverWarehouse } from "../../catalog/warehouses/take-over.ts";
import type { Handlers } from "../handler.ts";

export const warehouseHandlers = {
  listWarehouses: ({ server }) => listWarehouses(server),
  takeOverWarehouse: ({ catalog, body }) => takeOverWarehouse(catalog, body),
  moveWarehouse: ({ catalog, body }) => moveWarehouse(catalog, body),
} satisfies Handlers<"warehouses">;
